// The classes that grew most, each as a small chart across the heapshots.
import { breakable, html, searchBox, svg } from "./dom.js";
import { formatBytes, formatCount, formatMoment } from "./units.js";
/** @import { Trend, TrendRow } from "./data.js" */

const MOST_CARDS = 8;
const CARD_PLOT_HEIGHT = 44;

/**
 * @param {TrendRow} row
 * @param {(shot: number) => void} pointAtShot
 * @returns {{card: HTMLElement, mark: (shot: number) => void}}
 */
function drawCard({ name, bytes, counts }, pointAtShot) {
  const last = bytes.length - 1;
  const peak = Math.max(1, ...bytes);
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
  const values = html("div", { class: "values" });
  /** @param {number} shot */
  const mark = (shot) => {
    const change = bytes[shot] - bytes[0];
    dot.setAttribute("d", `M${points[shot]}h0`);
    values.replaceChildren(
      html("span", {}, `${formatBytes(bytes[shot])} in ${formatCount(counts[shot])}`),
      html("b", {}, `${change < 0 ? "-" : "+"}${formatBytes(Math.abs(change))}`),
    );
  };
  const title = html("code", {}, ...breakable(name));
  return { card: html("div", { class: "card" }, title, plot, values), mark };
}

/** @param {Trend} trend */
export function drawTrend({ shots, classes, leftOut }) {
  const last = shots.length - 1;
  const slider = html("input", { type: "range", max: last, value: last, "aria-label": "Shot" });
  const moment = html("span", { class: "hint", role: "status" });
  const grid = html("div", { class: "cards" });
  /** @type {ReturnType<typeof drawCard>[]} */
  let cards = [];

  /** @param {number} wanted the slider keeps it in range */
  function showShot(wanted) {
    slider.valueAsNumber = wanted;
    const shot = slider.valueAsNumber;
    moment.textContent = `Shot ${shots[shot].number}, at ${formatMoment(shots[shot].time)}`;
    for (const { mark } of cards) mark(shot);
  }
  /** @param {string} wanted */
  function showClasses(wanted) {
    const found = classes.filter(({ name }) => name.toLowerCase().includes(wanted));
    cards = found.slice(0, MOST_CARDS).map((row) => drawCard(row, showShot));
    grid.replaceChildren(...cards.map(({ card }) => card), found.length ? "" : "No class matches.");
    showShot(slider.valueAsNumber);
  }

  slider.addEventListener("input", () => showShot(slider.valueAsNumber));
  showClasses("");
  const tools = html(
    "div",
    { class: "tools" },
    searchBox("Search classes", showClasses),
    slider,
    moment,
  );
  const hint =
    "The classes that grew most: their own size and number of objects in the chosen shot, and the " +
    "change since the first. Each has its own scale, from 0." +
    (leftOut ? ` The ${formatCount(leftOut)} that grew least are not on this page.` : "");
  return html("figure", { class: "trend" }, tools, grid, html("figcaption", {}, hint));
}
