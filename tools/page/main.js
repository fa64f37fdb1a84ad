// Lays out the page: the findings, the timeline, and a section for each report.
import { openView } from "./address.js";
import { drawSlowestCalls } from "./calls.js";
import { readReport } from "./data.js";
import { html } from "./dom.js";
import { drawFindings, drawNote, drawSentence, idOfSection } from "./findings.js";
import { drawFlames } from "./flames.js";
import { lanesOf } from "./lanes.js";
import { Profile } from "./profile.js";
import { isPart, showingEvent } from "./range.js";
import { drawTable, isWide } from "./table.js";
import { drawTimeline } from "./timeline.js";
import { drawTopBar } from "./top_bar.js";
import { drawHeapTree } from "./tree.js";
import { drawTrend } from "./trend.js";
import { formatBytes, formatMoment, formatSpan } from "./units.js";
/** @import { ProfileKind, Report, Section } from "./data.js" */
/** @import { Flames } from "./flames.js" */
/** @import { TablePlace } from "./table.js" */

/**
 * A heading and what follows it keep together, so that small parts can stand side by side.
 * @param {Section} section
 * @param {TablePlace["showing"]} showing
 */
function drawParts({ blocks, command, title }, showing) {
  const parts = html("div", { class: "parts" });
  blocks.forEach((block, index) => {
    if (block.kind === "finding" || (block.kind === "heading" && block.text === title)) return;
    if (block.kind === "heading" || !parts.lastChild) parts.append(html("div", { class: "part" }));
    const part = /** @type {HTMLElement} */ (parts.lastChild);
    if (block.kind !== "table") {
      part.append(block.kind === "note" ? drawNote(block.text) : html("h3", {}, block.text));
      return;
    }
    part.append(drawTable(block, { id: `${idOfSection(command)}-${index}`, command, showing }));
    if (isWide(block)) part.classList.add("wide");
  });
  return parts;
}

/**
 * @param {Section} section
 * @param {Report} report
 * @param {Flames[]} graphs
 * @param {TablePlace["showing"]} showing
 */
function drawSection(section, report, graphs, showing) {
  const { command, title } = section;
  return html(
    "section",
    { id: idOfSection(command), "aria-label": title },
    html("h2", {}, title, " ", html("code", { class: "hint" }, `mlpd ${command}`)),
    ...section.blocks.flatMap((block) =>
      block.kind === "finding" ? drawSentence(block.text) : [],
    ),
    command === "heap" && report.heaps.length ? drawHeapTree(report.heaps) : "",
    section.trend ? drawTrend(section.trend, report) : "",
    ...graphs.map(drawFlames),
    drawParts(section, showing),
  );
}

/** @param {Report} report */
function drawHeader({ name, length, size, options, span }) {
  const run = `run of ${formatMoment(length)}, in a Mono profiler log of ${formatBytes(size)}`;
  const facts = isPart(span, [0, length])
    ? [html("b", {}, `Only ${formatSpan(span)}`), `, except for the heap, of a ${run}`]
    : [`A ${run}`];
  if (options)
    facts.push(", recorded with ", html("code", {}, options.replace(/,output=[^,]*/, "")));
  return html("header", {}, html("h1", {}, name), html("p", {}, ...facts));
}

/**
 * Goes to a moment, with the pause or call that began then, if the timeline has it.
 * @param {Report} report
 * @returns {TablePlace["showing"]}
 */
function showingMoments({ timeline, span }) {
  const events = [...(timeline.calls ?? []), ...timeline.profilerPauses, ...timeline.pauses];
  const lengths = new Map(events.map(([time, length]) => [time, length]));
  return (time) =>
    time >= span[0] && time <= span[1]
      ? showingEvent([time, time + (lengths.get(time) ?? 0)], span)
      : undefined;
}

/**
 * A few samples of waits among many that ran are not worth a figure.
 * @param {Report} report
 * @returns {Partial<Record<ProfileKind, Profile>>}
 */
function profilesOf({ profiles, span }) {
  const all = Object.fromEntries(
    Object.entries(profiles).map(([kind, packed]) => [kind, new Profile(packed, span)]),
  );
  if (all.waiting?.total < all.running?.total / 10) delete all.waiting;
  return all;
}

/**
 * @param {Partial<Record<ProfileKind, Profile>>} profiles
 * @returns {Flames[]}
 */
function graphsOf({ running, waiting, calls, allocations }) {
  /** @type {(id: string, title: string, command: string, profile?: Profile) => Flames[]} */
  const graph = (id, title, command, profile) => (profile ? [{ id, title, command, profile }] : []);
  const samples = [
    ...graph("running", "Samples of running threads", "cpu", running),
    ...graph("waiting", "Samples of threads that waited in managed code", "cpu --idle", waiting),
  ];
  return [
    ...samples.sort((a, b) => b.profile.total - a.profile.total),
    ...graph("calls", "Time in calls", running || waiting ? "cpu --calls" : "cpu", calls),
    ...graph("allocated", "Bytes allocated", "alloc", allocations),
  ];
}

/**
 * Those with the costliest findings come first, and then those whose flame graphs follow the
 * timeline. The sections of one command stay together, with their figures ahead.
 * @param {Report} report
 */
function inOrderOfInterest({ findings, sections }) {
  /** @param {{command: string}} part */
  const word = ({ command }) => command.split(" ")[0];
  const costly = findings.filter(({ isDoubt }) => !isDoubt);
  const order = [...costly.map(word), "cpu", "alloc", ...sections.map(word)];
  /** @param {Section} section */
  const rank = (section) =>
    3 * order.indexOf(word(section)) + (section.trend ? 0 : section.command === "heap" ? 1 : 2);
  return sections.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {Report} report */
function drawPage(report) {
  const { timeline, span } = report;
  const profiles = profilesOf(report);
  const graphs = graphsOf(profiles);
  const lanes = lanesOf(timeline, profiles);
  const showing = lanes.length ? showingMoments(report) : () => undefined;
  /** @param {Section} section */
  const graphsIn = ({ command }) =>
    graphs.filter((graph) => graph.command.split(" ")[0] === command);
  const sections = [drawFindings(report, graphs, lanes.length > 0)];
  if (lanes.length) {
    const parts = [drawTimeline(lanes, timeline, span), drawSlowestCalls(timeline, span, showing)];
    const heading = html("h2", {}, "Timeline");
    sections.push(html("section", { id: "timeline", "aria-label": "Timeline" }, heading, ...parts));
  }
  for (const section of inOrderOfInterest(report))
    sections.push(drawSection(section, report, graphsIn(section), showing));
  const main = html("main", {}, drawHeader(report), ...sections);
  document.title = `${report.name}: mlpd report`;
  // A page that a browser saved has what was drawn at the time.
  document.getElementById("page")?.remove();
  document.body.append(html("div", { id: "page" }, drawTopBar(sections, report.name), main));
  openView();
}

drawPage(readReport());
