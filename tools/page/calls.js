// The slowest calls of the chosen range, as a table.
import { html } from "./dom.js";
import { chosenRange } from "./range.js";
import { drawTable } from "./table.js";
import { formatCount, formatDuration, formatMoment } from "./units.js";
/** @import { Call, Cell, Span, Timeline } from "./data.js" */
/** @import { TablePlace } from "./table.js" */

/**
 * @param {Call} call
 * @returns {Cell[]}
 */
function cellsOfCall([time, length, method, thread, calls, meanLength]) {
  return [
    [formatDuration(length), length],
    [formatMoment(time), time],
    [formatDuration(meanLength), meanLength],
    [formatCount(calls), calls],
    thread,
    method,
  ];
}

/**
 * @param {Timeline} timeline
 * @param {Span} whole
 * @param {TablePlace["showing"]} showing
 */
export function drawSlowestCalls({ calls = [], lacksCalls }, whole, showing) {
  if (!calls.length) return "";
  const rows = [
    ["Took", "When", "Mean", "Of calls", "Thread", "Method"],
    ...calls.map(cellsOfCall),
  ];
  /** @param {Cell[]} cells */
  const isInRange = ([length, time]) => {
    const [from, to] = chosenRange(whole);
    return Number(time[1]) <= to && Number(time[1]) + Number(length[1]) >= from;
  };
  const table = drawTable(
    { kind: "table", columns: "rrrrln", hasHeadings: true, rows, leftOut: 0 },
    {
      id: "slowest",
      command: "slow",
      showing,
      narrowing: { keys: ["from", "to"], has: isInRange },
    },
  );
  const shortest = formatDuration(calls[calls.length - 1][1]);
  const note = html(
    "p",
    { class: "note" },
    "Of the methods that were called more than once, in the chosen range. ",
    lacksCalls ? `Calls of under ${shortest} are not on this page. ` : "",
    html("code", {}, "mlpd slow METHOD"),
    " says what happened in a method's calls.",
  );
  return html("div", { class: "part calls" }, html("h3", {}, "Slowest calls"), table, note);
}
