// The one search of names. The box in the top bar searches all figures and tables, and each has a
// box that overrides it there.
import { adjust, choice, watch } from "./address.js";
import { html } from "./dom.js";

/** What reports put around a name, and which may be copied with it. */
const ORNAMENTS = /^(?:[\d.]+% )?(?:from|at|in|static|->|→) |^M:| (?:\[\+\]|x[\d,]+)$/g;
/** As in "Db/<Query>d__7:MoveNext ()", which JSON has for "async Db:Query". */
const COMPILER_MARKS = /<(\w*)>[a-z]\w*(?::MoveNext \(\))?/g;
const NAMESPACES = /(?:[\p{L}\p{N}_]+\.)+(?=\p{L})/gu;

/** @type {string[]} the keys of the boxes of figures and tables */
const searchKeys = [];

/**
 * @param {string} text
 * @returns {string[]}
 */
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
 * its middle, but has the rest of its words in order. If it is the page's name that is shortened or
 * made readable, whole words of the query must do.
 * @param {string} query
 * @returns {((text: string) => boolean)[]} they take text in lower case
 */
function readingsOf(query) {
  const name = query.replace(ORNAMENTS, "");
  const short = name.replace(COMPILER_MARKS, " $1").replace(NAMESPACES, "");
  const bare = short.replace(/ \(.*\)$/, "").replace(/(?<=\w)<.*>/, " ");
  const words = wordsOf(name);
  /** @type {(pieces: string[]) => (text: string) => boolean} */
  const inOrder = (pieces) => (text) => pieces.length > 0 && hasInOrder(text, pieces);
  /** @type {(wanted: string[]) => (text: string) => boolean} */
  const whole = (wanted) => (text) =>
    wanted.length > 0 &&
    wanted.every((word) => text.includes(word) && wordsOf(text).includes(word));
  return [
    inOrder(query.toLowerCase().split("…")),
    inOrder(name.toLowerCase().split("…")),
    inOrder(words),
    (text) => words.length > 0 && words.every((word) => text.includes(word)),
    whole(wordsOf(short)),
    whole(wordsOf(bare)),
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
