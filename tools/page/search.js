// The one search of names. The box in the top bar searches all figures and tables, and each has a
// box that overrides it there.
import { adjust, choice, watch } from "./address.js";
import { html } from "./dom.js";

/** What reports put around a name, and which may be copied with it. */
const ORNAMENTS = /^(?:[\d.]+% )?(?:from|at|in) |^static | \[\+\]$| \[name in doubt\]|^M:/g;
const NAMESPACES = /(?:[\p{L}\p{N}_]+\.)+(?=\p{L})/gu;

/** @type {string[]} the keys of the boxes of figures and tables */
const searchKeys = [];

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function hasInOrder(text, words) {
  let at = 0;
  return words.every((word) => {
    const found = text.indexOf(word, at);
    at = found + word.length;
    return found >= 0;
  });
}

/**
 * The ways to read a query, the strictest first. A shortened name lacks namespaces, parameters or
 * its middle, but has the rest of its words in order. The page's name may be the shortened one.
 * @param {string} query
 * @returns {((text: string) => boolean)[]} they take text in lower case
 */
function readingsOf(query) {
  const name = query.replace(ORNAMENTS, "");
  const literals = [query, name].map((text) => text.toLowerCase());
  const short = name.replace(NAMESPACES, "");
  const bare = short.replace(/ \(.*\)$/, "").replace(/(?<=\w)<.*>/, " ");
  const spellings = [name, short, bare].map(wordsOf).filter((words) => words.length);
  return [
    ...literals.map((literal) => (/** @type {string} */ text) => text.includes(literal)),
    ...spellings.flatMap((words) => [
      (/** @type {string} */ text) => hasInOrder(text, words),
      (/** @type {string} */ text) => words.every((word) => text.includes(word)),
    ]),
  ];
}

/**
 * The items that match the strictest reading that any does; none for an empty query.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 * @param {string} query
 */
export function findMatches(items, textOf, query) {
  if (!query) return [];
  const texts = items.map((item) => textOf(item).toLowerCase());
  for (const matches of readingsOf(query)) {
    const found = items.filter((_, index) => matches(texts[index]));
    if (found.length) return found;
  }
  return [];
}

/**
 * The keys of the view that a figure's search depends on.
 * @param {string} id
 */
export function keysOfSearch(id) {
  return ["find", `${id}.find`];
}

/** @param {string} id */
export function queryOf(id) {
  return (choice(`${id}.find`) ?? choice("find") ?? "").trim().replace(/\s+/g, " ");
}

/**
 * @param {string} id of a figure or table
 * @param {string} label
 */
export function searchBox(id, label) {
  const key = `${id}.find`;
  const box = html("input", { type: "search", placeholder: label, "aria-label": label });
  searchKeys.push(key);
  box.addEventListener("input", () => adjust({ [key]: box.value || (choice("find") && "") }));
  watch(keysOfSearch(id), () => (box.value = choice(key) ?? choice("find") ?? ""));
  return box;
}

export function pageSearchBox() {
  const label = "Search the page";
  const box = html("input", { type: "search", placeholder: label, "aria-label": label });
  box.addEventListener("input", () =>
    adjust({
      find: box.value || null,
      ...Object.fromEntries(searchKeys.map((key) => [key, null])),
    }),
  );
  watch(["find"], () => (box.value = choice("find") ?? ""));
  return box;
}
