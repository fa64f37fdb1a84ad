// Sums a profile into columns of time, each divided among the methods that cost most in view.
import { roundStep } from "./units.js";
/** @import { Span } from "./data.js" */
/** @import { Profile } from "./profile.js" */

/**
 * @typedef {object} Columns
 * @property {number} begin of the first
 * @property {number} width in nanoseconds
 * @property {Map<number, number>[]} amounts for each column, by the index of a name
 * @property {{name: number, style: string}[]} methods that have a colour, the costliest first
 */

const COLOURS = 6;
/** Of sampling all threads once; and between two samples of a thread that runs. */
const LONGEST_ROUND_NS = 500000;
const LONGEST_INTERVAL_NS = 50000000;

/**
 * @param {Map<number, number>} amounts
 * @returns {[name: number, amount: number][]} the greatest first
 */
export function ranked(amounts) {
  return [...amounts].sort((a, b) => b[1] - a[1]);
}

/**
 * The usual time between samples while code runs. Narrower columns would show gaps in a stall.
 * @param {Profile} profile
 */
export function samplingInterval(profile) {
  /** @type {Set<number>} */
  const seen = new Set();
  if (profile.unit === "samples") profile.eachCost(profile.whole, (_, time) => seen.add(time));
  const times = Float64Array.from(seen).sort();
  const gaps = times.map((time, index) => time - times[Math.max(index - 1, 0)]);
  const betweenRounds = gaps.filter((gap) => gap > LONGEST_ROUND_NS).sort();
  return Math.min(betweenRounds[betweenRounds.length >> 2] ?? 0, LONGEST_INTERVAL_NS);
}

/**
 * A method keeps its colour for as long as it stays among the costliest.
 * @param {number[]} names
 * @param {Columns["methods"]} before
 */
function giveColours(names, before) {
  const kept = before.filter(({ name }) => names.includes(name));
  const free = Array.from({ length: COLOURS }, (_, colour) => `colour-${colour}`).filter(
    (style) => !kept.some((method) => method.style === style),
  );
  return names.map(
    (name) => kept.find((method) => method.name === name) ?? { name, style: free.shift() ?? "" },
  );
}

/**
 * @param {Profile} profile
 * @param {Span} range
 * @param {number} leastWidth
 * @param {Columns} [before] those that were drawn last
 * @returns {Columns}
 */
export function columnsOf(profile, [from, to], leastWidth, before) {
  const width = profile.step * roundStep(leastWidth / profile.step);
  const begin = from - ((from - profile.whole[0]) % width);
  const count = Math.max(Math.ceil((to - begin) / width), 1);
  /** @type {Columns["amounts"]} */
  const amounts = Array.from({ length: count }, () => new Map());
  /** @type {Map<number, number>} */
  const totals = new Map();
  profile.eachCost([begin, begin + count * width], (node, time, amount) => {
    const name = profile.culpritOf[node];
    for (const sums of [amounts[Math.min(Math.floor((time - begin) / width), count - 1)], totals])
      sums.set(name, (sums.get(name) ?? 0) + amount);
  });
  const names = ranked(totals).map(([name]) => name);
  const methods = giveColours(names.slice(0, COLOURS), before?.methods ?? []);
  return { begin, width, amounts, methods };
}
