// The findings at the top of the page, each with links to where the page shows it.
import { link } from "./address.js";
import { html } from "./dom.js";
import { showingMethod } from "./flames.js";
import { showingEvent } from "./range.js";
import { showingInTree } from "./tree.js";
/** @import { Finding, Report } from "./data.js" */
/** @import { Flames } from "./flames.js" */

/** A figure with its unit, and a command or a way to record. Each has one group, for String.split. */
const FIGURE = /((?<![^ (])[+-]?\d[\d,.]*(?:%| (?:[kMGT]?B|[num]?s)\b))/;
const COMMAND = /'?((?<=')mlpd [^']*(?=')|--profile=\S*[^\s.,;'])'?/;

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @param {"b" | "code"} tag for the parts that match
 */
function highlight(text, pattern, tag) {
  return text.split(pattern).map((part, index) => (index % 2 ? html(tag, {}, part) : part));
}

/**
 * @param {string} text
 * @param {string | null} [culprit] is marked, if the text has it whole
 */
export function drawSentence(text, culprit) {
  const [before, ...after] = culprit ? text.split(culprit) : [text];
  const rest = after.flatMap((part) => [
    html("span", { class: "culprit" }, culprit ?? ""),
    ...highlight(part, FIGURE, "b"),
  ]);
  return html("p", { class: "finding" }, ...highlight(before, FIGURE, "b"), ...rest);
}

/** @param {string} text */
export function drawNote(text) {
  return html("p", { class: "note" }, ...highlight(text, COMMAND, "code"));
}

/** @param {string} command */
export function idOfSection(command) {
  return command.replace(/\W+/g, "-");
}

/**
 * Of the flame graphs that have the culprit, the one in which it counts most. One that is in the
 * finding's own section counts double.
 * @param {Finding} finding
 * @param {Flames[]} graphs
 */
function graphOfCulprit({ culprit, command }, graphs) {
  const weights = graphs.map(
    (graph) => graph.profile.shareOf(culprit ?? "") * (graph.command === command ? 2 : 1),
  );
  const greatest = Math.max(...weights);
  return greatest > 0 ? graphs[weights.indexOf(greatest)] : undefined;
}

/**
 * @param {Finding} finding
 * @param {Report} report
 * @param {Flames[]} graphs
 * @param {boolean} hasTimeline
 */
function drawFinding(finding, report, graphs, hasTimeline) {
  const { command, culprit, when } = finding;
  const title = report.sections.find((section) => section.command === command)?.title ?? "";
  const graph = graphOfCulprit(finding, graphs);
  const inTree =
    finding.isOfHeap &&
    (showingInTree(report.heaps, culprit) ?? showingInTree(report.heaps, finding.operand));
  const links = [
    when && hasTimeline ? link(showingEvent(when, report.span), "Timeline") : "",
    graph && culprit ? link(showingMethod(graph.id, culprit), "Flame graph") : "",
    inTree ? link(inTree, "Tree") : "",
    link({ at: idOfSection(command) }, title),
    finding.isDoubt ? "" : html("code", {}, finding.next),
  ];
  const ways = html("p", { class: "ways" }, ...links);
  return html(
    "li",
    finding.isDoubt ? { class: "doubt" } : {},
    drawSentence(finding.text, culprit),
    ways,
  );
}

/**
 * @param {Report} report
 * @param {Flames[]} graphs
 * @param {boolean} hasTimeline
 */
export function drawFindings(report, graphs, hasTimeline) {
  const items = report.findings.map((finding) => drawFinding(finding, report, graphs, hasTimeline));
  const isClear = report.findings.every(({ isDoubt }) => isDoubt);
  const absent = report.unanswered.flatMap(({ title, text }) => [
    html("dt", {}, title),
    html("dd", {}, ...highlight(text, COMMAND, "code")),
  ]);
  const panel = html(
    "div",
    { class: "panel" },
    html("p", { class: "spent" }, ...highlight(report.timeSpent, FIGURE, "b")),
    items.length ? html("ol", {}, ...items) : "",
    isClear ? html("p", { class: "clear" }, "Nothing stands out in what was recorded.") : "",
  );
  const limits = [html("h3", {}, "What this log cannot tell"), html("dl", {}, ...absent)];
  const rest = absent.length ? html("div", { class: "absent" }, ...limits) : "";
  return html("section", { id: "findings", "aria-label": "Findings" }, panel, rest);
}
