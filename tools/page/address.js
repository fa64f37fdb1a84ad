// The view: all that the reader has chosen, as keys and values. It is kept in the address, so that
// reload and Back work, and on the root element, so that a saved copy opens on it. Figures do not
// keep choices of their own: they change the view, and are drawn from it.
import { html } from "./dom.js";
/** @import { Child } from "./dom.js" */

/** @typedef {Record<string, string | number | null>} Changes null removes a key */

/** Browsers refuse to change the address much more often than this. */
const ADDRESS_INTERVAL_MS = 120;

let currentView = new URLSearchParams();
/** @type {{keys: string[], draw: () => void, seen?: string}[]} */
const watchers = [];
/** The keys that the latest change adjusted, or "" if it was a step. */
let adjustedKeys = "";
let addressTimer = 0;
let addressTime = -Infinity;

/** @param {string} key */
export function choice(key) {
  return currentView.get(key);
}

/**
 * Draws once the page is laid out, and again whenever one of these keys changes.
 * @param {string[]} keys
 * @param {() => void} draw
 */
export function watch(keys, draw) {
  watchers.push({ keys, draw });
}

function drawChanges() {
  for (const watcher of watchers) {
    const values = JSON.stringify(watcher.keys.map(choice));
    if (values === watcher.seen) continue;
    watcher.seen = values;
    watcher.draw();
  }
  document.documentElement.dataset.view = String(currentView);
}

/** @param {Changes} changes */
export function viewWith(changes) {
  const changed = new URLSearchParams(currentView);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) changed.delete(key);
    else changed.set(key, String(value));
  }
  return changed;
}

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how) {
  clearTimeout(addressTimer);
  addressTimer = 0;
  addressTime = performance.now();
  history[how](null, "", `#${currentView}`);
}

/**
 * A step, which Back undoes. If it sets `at`, the page scrolls to the element with that id.
 * @param {Changes} changes
 */
export function change(changes) {
  const changed = viewWith(changes);
  adjustedKeys = "";
  if (String(changed) !== String(currentView)) {
    if (addressTimer) writeAddress("replaceState");
    currentView = changed;
    writeAddress("pushState");
    drawChanges();
  }
  if (changes.at) scrollToPlace();
}

/**
 * Adds to the latest step. A watcher may call it, and those after it then see the change.
 * @param {Changes} changes
 */
export function amend(changes) {
  const wait = addressTime + ADDRESS_INTERVAL_MS - performance.now();
  currentView = viewWith(changes);
  if (wait <= 0) writeAddress("replaceState");
  else addressTimer ||= setTimeout(writeAddress, wait, "replaceState");
}

/**
 * One of many small changes, as in typing or panning. Back undoes a run of them as one step.
 * @param {Changes} changes
 */
export function adjust(changes) {
  const keys = Object.keys(changes).join();
  if (String(viewWith(changes)) === String(currentView)) return;
  if (keys === adjustedKeys) {
    amend(changes);
    drawChanges();
  } else {
    change(changes);
    adjustedKeys = keys;
  }
}

/**
 * A link to a place in the page, which keeps the rest of the view.
 * @param {Changes} changes
 * @param {Child[]} label
 */
export function link(changes, ...label) {
  const entries = Object.entries(changes).filter(([, value]) => value !== null);
  const alone = new URLSearchParams(entries.map(([key, value]) => [key, String(value)]));
  const node = html("a", { href: `#${alone}` }, ...label);
  node.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    change(changes);
  });
  return node;
}

function scrollToPlace() {
  const place = document.getElementById(choice("at") ?? "");
  if (!place) return;
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

/** Draws the view that the page was opened with. After Back, the browser scrolls by itself. */
export function openView() {
  const saved = document.documentElement.dataset.view;
  const read = () => {
    clearTimeout(addressTimer);
    addressTimer = 0;
    adjustedKeys = "";
    currentView = new URLSearchParams(location.href.includes("#") ? location.hash.slice(1) : saved);
    drawChanges();
  };
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  addEventListener("popstate", read);
  read();
  if (arrival?.type !== "reload" && arrival?.type !== "back_forward") scrollToPlace();
}
