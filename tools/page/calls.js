// The slowest calls of the chosen range, as a table.
import { html } from "./dom.js";
import { chosenRange } from "./range.js";
import { drawTable } from "./table.js";
import { formatCount, formatDuration, formatMoment } from "./units.js";
/** @import { Call, Cell, Span, Timeline } from "./data.js" */
/** @import { TablePlace } from "./table.js" */

const NEARLY_ALL = 0.9;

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
 * A call that takes nearly all of its caller's time is no row, but a line in the caller's.
 * @param {Call[]} calls the longest first
 */
function rowsOfCalls(calls) {
  /** @type {Map<Call, Call>} each that is a row, and the innermost that nearly fills it */
  const innermost = new Map();
  /** @type {Map<string, Call>} by thread */
  const latest = new Map();
  for (const call of calls.toSorted((a, b) => a[0] - b[0])) {
    const [time, length, , thread] = call;
    const outer = latest.get(thread);
    const fills = outer && time + length <= outer[0] + outer[1] && length >= NEARLY_ALL * outer[1];
    innermost.set(fills ? outer : call, call);
    if (!fills) latest.set(thread, call);
  }
  return calls.flatMap((call) => {
    const inner = innermost.get(call);
    return inner
      ? [cellsOfCall(call), ...(inner === call ? [] : [`nearly all in ${inner[2]}`])]
      : [];
  });
}

/**
 * @param {Timeline} timeline
 * @param {Span} whole
 * @param {TablePlace["showing"]} showing
 */
export function drawSlowestCalls({ calls = [], lacksCalls }, whole, showing) {
  if (!calls.length) return "";
  const rows = [["Took", "When", "Mean", "Calls", "Thread", "Method"], ...rowsOfCalls(calls)];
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
    "In the chosen range, of methods that were called more than once; Mean and Calls are of all their calls. ",
    lacksCalls ? `Calls of under ${shortest} are not on this page. ` : "",
    html("code", {}, "mlpd slow METHOD"),
    " says what happened in a method's calls.",
  );
  return html("div", { class: "part calls" }, html("h3", {}, "Slowest calls"), table, note);
}
