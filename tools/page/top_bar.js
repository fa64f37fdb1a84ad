// The bar at the top: a link to each section with its matches, the page's search, and saving.
import { choice, link, watch } from "./address.js";
import { button, html } from "./dom.js";
import { saveCopy } from "./save.js";
import { pageSearchBox } from "./search.js";
import { formatCount } from "./units.js";

/**
 * A figure or table tells its matches in an attribute.
 * @param {Element} within
 */
function withMatches(within) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-matches]"));
  return [...all].filter((node) => node.dataset.matches !== "0");
}

/** @param {HTMLElement} section */
function drawSectionLink(section) {
  const title = section.ariaLabel ?? "";
  const count = html("span", { class: "count" });
  watch(["find"], () => {
    const sum = withMatches(section).reduce((all, node) => all + Number(node.dataset.matches), 0);
    count.textContent = choice("find") && sum ? formatCount(sum) : "";
  });
  return link({ at: section.id }, title, count);
}

/**
 * Call it once the sections are made, so that they are searched before their matches are counted.
 * @param {HTMLElement[]} sections
 * @param {string} logName
 */
export function drawTopBar(sections, logName) {
  const search = pageSearchBox();
  let visited = 0;
  search.addEventListener("input", () => (visited = 0));
  search.addEventListener("keydown", (event) => {
    const places = event.key === "Enter" ? sections.flatMap(withMatches) : [];
    if (places.length) places[visited++ % places.length].closest("[id]")?.scrollIntoView();
  });
  const save = button("Save view", () => saveCopy(logName));
  save.title = "Saves a copy of this page that opens as you see it now";
  const links = html("div", { class: "links" }, ...sections.map(drawSectionLink));
  return html("nav", {}, html("div", {}, html("b", {}, "mlpd"), links, search, save));
}
