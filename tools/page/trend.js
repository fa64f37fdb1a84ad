// The places and classes that grew most, each as a small chart across the heapshots.
import { adjust, choice, link, watch } from "./address.js";
import { breakable, html, svg } from "./dom.js";
import { findMatches, keysOfSearch, queryOf, searchBox } from "./search.js";
import { showingInTree } from "./tree.js";
import { formatBytes, formatCount, formatMoment, formatThings } from "./units.js";
/** @import { Finding, Heap, Report, Trend, TrendRow } from "./data.js" */

const MOST_CARDS = 4;
const CARD_PLOT_HEIGHT = 44;
/** Of the greatest rise, below which a row gets no card unless it is searched for. */
const LEAST_SHARE_OF_RISE = 0.01;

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
 * @param {number[]} across where each shot is, from 0 to 1
 * @param {Heap[]} heaps
 * @param {(shot?: number) => void} pointAtShot
 * @returns {{card: HTMLElement, mark: (shot: number) => void}}
 */
function drawCard(row, across, heaps, pointAtShot) {
  const { name, bytes, counts } = row;
  const peak = bytes[0] + riseOf(row) || 1;
  const points = bytes.map((size, shot) => `${across[shot]} ${1 - size / peak}`);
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
    const distances = across.map((share) => Math.abs(left + share * width - event.clientX));
    pointAtShot(distances.indexOf(Math.min(...distances)));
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
  // What many places share is under none of them in the tree, but the field's class is there.
  const inTree = showingInTree(heaps, name) ?? showingInTree(heaps, name.replace(/[.+]\w+$/, ""));
  const title = html(
    "code",
    {},
    ...(inTree ? [link(inTree, ...breakable(name))] : breakable(name)),
  );
  return { card: html("div", { class: "card" }, title, plot, values), mark };
}

/**
 * Those that match, or else those that findings blame and then those that rose.
 * @param {TrendRow[]} rows
 * @param {string} query
 * @param {Finding[]} findings
 */
function rowsForCards(rows, query, findings) {
  if (query) return findMatches(rows, ({ name }) => name, query);
  const blamed = findings.flatMap(({ culprit }) => rows.filter(({ name }) => name === culprit));
  const risen = rows.filter((row) => riseOf(row) > riseOf(rows[0]) * LEAST_SHARE_OF_RISE);
  return [...new Set([...blamed.filter(riseOf), ...risen])];
}

/**
 * @param {Trend} trend
 * @param {Report} report
 */
export function drawTrend({ shots, places, classes, leftOut }, { heaps, findings }) {
  const last = shots.length - 1;
  // By time: shots are seldom evenly spaced, and a steady leak should be a straight line.
  const across = shots.map(
    ({ time }) => (time - shots[0].time) / (shots[last].time - shots[0].time || 1),
  );
  const slider = html("input", { type: "range", max: last, value: last, "aria-label": "Shot" });
  const moment = html("span", { class: "hint", role: "status" });
  const groups = html("div");
  /** @type {ReturnType<typeof drawCard>[]} */
  let cards = [];

  /** @param {number} [pointedAt] the slider keeps it in range */
  function showShot(pointedAt) {
    slider.value = String(pointedAt ?? choice("cards.shot") ?? last);
    const shot = slider.valueAsNumber;
    moment.textContent = `Shot ${shots[shot].number}, at ${formatMoment(shots[shot].time)}`;
    for (const { mark } of cards) mark(shot);
  }
  /** @type {(title: string, rows: TrendRow[]) => HTMLElement[]} */
  function drawGroup(title, rows) {
    const query = queryOf("cards");
    const found = rowsForCards(rows, query, findings);
    const drawn = found.slice(0, MOST_CARDS).map((row) => drawCard(row, across, heaps, showShot));
    const grid = html("div", { class: "cards" }, ...drawn.map(({ card }) => card));
    const count = `${drawn.length} of ${formatCount(found.length)} that ${query ? "match" : "grew"}`;
    const heading = html(
      "h3",
      {},
      title,
      " ",
      drawn.length < found.length ? html("span", { class: "hint" }, count) : "",
    );
    grid.dataset.matches = String(query ? found.length : 0);
    cards.push(...drawn);
    return found.length ? [heading, grid] : [];
  }
  function showCards() {
    cards = [];
    groups.replaceChildren(
      ...drawGroup("Places, with all that they hold", places),
      ...drawGroup("Classes, by their own size", classes),
    );
    if (!cards.length) groups.append(queryOf("cards") ? "No match." : "Nothing grew.");
    showShot();
  }

  slider.addEventListener("input", () => adjust({ "cards.shot": slider.value }));
  watch(keysOfSearch("cards"), showCards);
  watch(["cards.shot"], showShot);
  const search = searchBox("cards", "Search places and classes");
  const tools = html("div", { class: "tools" }, search, slider, moment);
  const hint =
    "A card has the size and the objects in the chosen shot, and the change since the first. Each " +
    "has its own scale, from 0. Click a name to see it in the tree." +
    (leftOut ? ` ${formatCount(leftOut)} are not on this page; mlpd heap --trend has all.` : "");
  return html(
    "figure",
    { class: "trend", id: "cards" },
    tools,
    groups,
    html("figcaption", {}, hint),
  );
}
