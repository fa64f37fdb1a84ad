// The stretch of time that the reader has chosen. The timeline shows it, and flame graphs count it.
import { choice } from "./address.js";
/** @import { Changes } from "./address.js" */
/** @import { Span } from "./data.js" */

const SHORTEST_RANGE_NS = 1000;

/**
 * As --from and --to take it.
 * @param {number} nanoseconds
 */
export function asSeconds(nanoseconds) {
  return (nanoseconds / 1e9).toFixed(9).replace(/\.?0+$/, "");
}

/** @param {string} key */
export function chosenTime(key) {
  const time = Math.round(parseFloat(choice(key) ?? "") * 1e9);
  return Number.isFinite(time) ? time : undefined;
}

/**
 * The nearest range of that length within the whole.
 * @param {Span} range
 * @param {Span} whole
 * @returns {Span}
 */
function fitRange([from, to], [begin, end]) {
  const length = Math.min(Math.max(to - from, SHORTEST_RANGE_NS, end / 1e12), end - begin);
  const start = Math.min(Math.max((from + to - length) / 2, begin), end - length);
  return [start, start + length];
}

/** @param {Span} whole */
export function chosenRange(whole) {
  return fitRange([chosenTime("from") ?? whole[0], chosenTime("to") ?? whole[1]], whole);
}

/**
 * @param {Span} range
 * @param {Span} whole
 */
export function isPart(range, whole) {
  return range[1] - range[0] < whole[1] - whole[0];
}

/**
 * Its ends are rounded to less than a pixel, which keeps the address short.
 * @param {Span} wanted
 * @param {Span} whole
 * @returns {Changes}
 */
export function choosingRange(wanted, whole) {
  const range = fitRange(wanted, whole);
  const unit = 10 ** Math.floor(Math.log10((range[1] - range[0]) / 2000 + 1));
  const [from, to] = range.map((time) => asSeconds(Math.round(time / unit) * unit));
  return isPart(range, whole) ? { from, to } : { from: null, to: null };
}

/**
 * Goes to the timeline, with the cursor on something that happened and some room around it.
 * @param {Span} event
 * @param {Span} whole
 * @returns {Changes}
 */
export function showingEvent([begin, end], whole) {
  const room = end > begin ? (end - begin) / 2 : (whole[1] - whole[0]) / 20;
  const range = choosingRange([begin - room, end + room], whole);
  return { at: "timeline", ...range, cursor: asSeconds(begin) };
}
