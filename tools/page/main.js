// Lays out the page: the findings, the timeline, and a section for each report.
import { readReport } from "./data.js";
import { html } from "./dom.js";
import { drawFlames } from "./flames.js";
import { drawTable, isWide } from "./table.js";
import { drawTimeline } from "./timeline.js";
import { drawHeapTree } from "./tree.js";
import { drawTrend } from "./trend.js";
import { formatBytes, formatMoment } from "./units.js";
/** @import { Block, Report, Section } from "./data.js" */

/** A figure with its unit, and a way to record. Each is one group, for String.split. */
const FIGURE = /((?<![^ (])[+-]?\d[\d,.]*(?:%| (?:[kMGT]?B|[num]?s)\b))/;
const PROFILE_OPTION = /(--profile=\S*[^\s.,;])/;

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @param {"b" | "code"} tag for the parts that match
 */
function highlight(text, pattern, tag) {
  return text.split(pattern).map((part, index) => (index % 2 ? html(tag, {}, part) : part));
}

/** @param {{command: string}} section */
function anchorOf({ command }) {
  return command.replace(/\W+/g, "-");
}

/** @param {Block} block */
function drawBlock(block) {
  if (block.kind === "table") return drawTable(block);
  if (block.kind === "heading") return html("h3", {}, block.text);
  if (block.kind === "note")
    return html("p", { class: "note" }, ...highlight(block.text, PROFILE_OPTION, "code"));
  return html("p", { class: "finding" }, ...highlight(block.text, FIGURE, "b"));
}

/** @param {Section} section */
function findingsOf(section) {
  return section.blocks.filter((block) => block.kind === "finding").map(drawBlock);
}

/**
 * A heading and what follows it keep together, so that small parts can stand side by side.
 * @param {Block[]} blocks
 */
function drawParts(blocks) {
  const parts = html("div", { class: "parts" });
  for (const block of blocks) {
    if (block.kind === "finding") continue;
    if (block.kind === "heading" || !parts.lastChild) parts.append(html("div", { class: "part" }));
    parts.lastElementChild?.append(drawBlock(block));
    if (block.kind === "table" && isWide(block)) parts.lastElementChild?.classList.add("wide");
  }
  return parts;
}

/** @param {Section} section */
function drawSection(section) {
  const command = html("code", { class: "hint" }, `mlpd ${section.command}`);
  return html(
    "section",
    { id: anchorOf(section) },
    html("h2", {}, section.title, " ", command),
    ...findingsOf(section),
    section.tree ? drawHeapTree(section.tree) : "",
    section.trend ? drawTrend(section.trend) : "",
    section.flames ? drawFlames(section.flames) : "",
    drawParts(
      section.blocks.filter((block) => block.kind !== "heading" || block.text !== section.title),
    ),
  );
}

/** @param {Report} report */
function drawFindings(report) {
  const list = html("dl");
  for (const { command, text } of report.findings) {
    const title = report.sections.find((section) => section.command === command)?.title ?? "";
    const link = html("a", { href: `#${anchorOf({ command })}` }, title);
    list.append(html("dt", {}, link), html("dd", {}, drawBlock({ kind: "finding", text })));
  }
  for (const { title, text } of report.unanswered) {
    const advice = highlight(`Cannot tell: ${text}.`, PROFILE_OPTION, "code");
    list.append(html("dt", { class: "absent" }, title), html("dd", { class: "absent" }, ...advice));
  }
  return html("section", { id: "findings", "aria-label": "Findings" }, list);
}

/** @param {Report} report */
function drawHeader(report) {
  const facts = `A run of ${formatMoment(report.length)}, in a Mono profiler log of ${formatBytes(report.size)}`;
  const options = report.options ? [", recorded with ", html("code", {}, report.options)] : [];
  return html("header", {}, html("h1", {}, report.name), html("p", {}, facts, ...options));
}

/** @param {Report} report */
function drawPage(report) {
  const timeline = drawTimeline(report.timeline, report.length);
  const places = [
    { command: "findings", title: "Findings" },
    ...(timeline ? [{ command: "timeline", title: "Timeline" }] : []),
    ...report.sections,
  ];
  const links = places.map((place) => html("a", { href: `#${anchorOf(place)}` }, place.title));
  document.title = `${report.name}: mlpd report`;
  document.body.append(
    html("nav", {}, html("div", {}, html("b", {}, "mlpd"), ...links)),
    html(
      "main",
      {},
      drawHeader(report),
      drawFindings(report),
      timeline ? html("section", { id: "timeline" }, html("h2", {}, "Timeline"), timeline) : "",
      ...report.sections.map(drawSection),
    ),
  );
}

drawPage(readReport());
