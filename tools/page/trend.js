// The classes that grew most, each as a small chart across the heapshots.
import { adjust, choice, link, watch } from "./address.js";
import { breakable, html, svg } from "./dom.js";
import { findMatches, keysOfSearch, queryOf, searchBox } from "./search.js";
import { showingInTree } from "./tree.js";
import { formatBytes, formatCount, formatMoment, formatThings } from "./units.js";
/** @import { Heap, Trend, TrendRow } from "./data.js" */

const MOST_CARDS = 8;
const CARD_PLOT_HEIGHT = 44;
/** Of the greatest rise, below which a class gets no card unless it is searched for. */
const LEAST_SHARE_OF_RISE = 0.005;

/** @param {TrendRow} row */
function riseOf({ bytes }) {
  return bytes.reduce((peak, size) => Math.max(peak, size)) - bytes[0];
}

/**
 * @param {number} change
 * @param {(size: number) => string} format
 */
function formatChange(change, format) {
  return change ? `${change < 0 ? "-" : "+"}${format(Math.abs(change))}` : "";
}

/**
 * @param {TrendRow} row
 * @param {Heap[]} heaps
 * @param {(shot?: number) => void} pointAtShot
 * @returns {{card: HTMLElement, mark: (shot: number) => void}}
 */
function drawCard(row, heaps, pointAtShot) {
  const { name, bytes, counts } = row;
  const last = bytes.length - 1;
  const peak = bytes[0] + riseOf(row) || 1;
  const points = bytes.map((size, shot) => `${shot / last} ${1 - size / peak}`);
  const dot = svg("path", { class: "dot" });
  const plot = svg(
    "svg",
    {
      class: "heap",
      width: "100%",
      height: CARD_PLOT_HEIGHT,
      viewBox: "0 0 1 1",
      preserveAspectRatio: "none",
    },
    svg("path", { class: "area", d: `M0 1L${points.join("L")}V1Z` }),
    svg("path", { class: "line", d: `M${points.join("L")}` }),
    dot,
  );
  plot.addEventListener("pointermove", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    pointAtShot(Math.round(((event.clientX - left) / width) * last));
  });
  plot.addEventListener("pointerleave", () => pointAtShot());
  const values = html("div", { class: "values" });
  /** @param {number} shot */
  const mark = (shot) => {
    dot.setAttribute("d", `M${points[shot]}h0`);
    values.replaceChildren(
      html("span", {}, formatBytes(bytes[shot])),
      html("b", {}, formatChange(bytes[shot] - bytes[0], formatBytes)),
      html("span", {}, formatThings(counts[shot], "object")),
      html("b", {}, formatChange(counts[shot] - counts[0], formatCount)),
    );
  };
  /** @param {Heap} heap */
  const sizeIn = (heap) => bytes[heap.place] ?? 0;
  const inTree = showingInTree(
    heaps.filter(sizeIn).toSorted((a, b) => sizeIn(b) - sizeIn(a)),
    name,
  );
  const title = html(
    "code",
    {},
    ...(inTree ? [link(inTree, ...breakable(name))] : breakable(name)),
  );
  return { card: html("div", { class: "card" }, title, plot, values), mark };
}

/**
 * @param {Trend} trend
 * @param {Heap[]} heaps
 */
export function drawTrend({ shots, classes, leftOut }, heaps) {
  const last = shots.length - 1;
  const byRise = classes.toSorted((a, b) => riseOf(b) - riseOf(a));
  const risen = byRise.filter((row) => riseOf(row) > riseOf(byRise[0]) * LEAST_SHARE_OF_RISE);
  const slider = html("input", { type: "range", max: last, value: last, "aria-label": "Shot" });
  const moment = html("span", { class: "hint", role: "status" });
  const grid = html("div", { class: "cards" });
  const rest = html("p", { class: "hint" });
  /** @type {ReturnType<typeof drawCard>[]} */
  let cards = [];

  /** @param {number} [pointedAt] the slider keeps it in range */
  function showShot(pointedAt) {
    slider.value = String(pointedAt ?? choice("cards.shot") ?? last);
    const shot = slider.valueAsNumber;
    moment.textContent = `Shot ${shots[shot].number}, at ${formatMoment(shots[shot].time)}`;
    for (const { mark } of cards) mark(shot);
  }
  function showClasses() {
    const query = queryOf("cards");
    const found = query ? findMatches(byRise, ({ name }) => name, query) : risen;
    const more = query && found.length > MOST_CARDS ? found.length - MOST_CARDS : 0;
    cards = found.slice(0, MOST_CARDS).map((row) => drawCard(row, heaps, showShot));
    grid.replaceChildren(...cards.map(({ card }) => card));
    grid.dataset.matches = String(query ? found.length : 0);
    rest.textContent = more
      ? `${formatCount(more)} more match; add a word to narrow the search.`
      : "";
    if (!found.length) rest.textContent = query ? "No class matches." : "No class grew.";
    showShot();
  }

  slider.addEventListener("input", () => adjust({ "cards.shot": slider.value }));
  watch(keysOfSearch("cards"), showClasses);
  watch(["cards.shot"], showShot);
  const tools = html(
    "div",
    { class: "tools" },
    searchBox("cards", "Search classes"),
    slider,
    moment,
  );
  const hint =
    "The classes that grew most: their own size and number in the chosen shot, and the change " +
    "since the first. Each has its own scale, from 0. Click a name to see who holds it." +
    (leftOut ? ` ${formatCount(leftOut)} are not on this page; mlpd heap --trend has all.` : "");
  const caption = html("figcaption", {}, hint);
  return html("figure", { class: "trend", id: "cards" }, tools, grid, rest, caption);
}
