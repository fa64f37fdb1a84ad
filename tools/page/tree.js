// A heapshot as a tree by retained size. It is a flat list of the rows that are open.
import { adjust, amend, change, choice, watch } from "./address.js";
import { unpackTree } from "./data.js";
import { bar, breakable, button, html, onKeys } from "./dom.js";
import { findMatches, keysOfSearch, queryOf, searchBox } from "./search.js";
import { formatBytes, formatCount, formatMoment, formatShare, formatThings } from "./units.js";
/** @import { Changes } from "./address.js" */
/** @import { Heap, TreeNode } from "./data.js" */

/** Of a node's children, so many are shown at first, and so many more at each request. */
const FIRST_CHILDREN = 10;
const FURTHER_CHILDREN = 100;
/** The largest matches, to which the tree opens at once. Next leads to the others. */
const MATCHES_OPENED = 5;

/** @typedef {{node: TreeNode, level: number, isRest: boolean}} Line the rest are of `node` */

/**
 * Goes to a field, a class or an owner, in the shot where it has its largest node.
 * @param {Heap[]} heaps
 * @param {string | null} name
 * @returns {Changes | undefined} nothing, if no tree has it
 */
export function showingInTree(heaps, name) {
  /** @param {string} text */
  const isIt = (text) =>
    text === name ||
    text.startsWith(`${name}: `) ||
    text.endsWith(`: ${name}`) ||
    text === `static ${name}`;
  const [best] = heaps
    .map(({ number, tree }) => {
      const fits = tree.names.map(isIt);
      const index = tree.nodes.findIndex((node) => fits[node[1]]);
      return { number, index, size: tree.nodes[index]?.[2] ?? 0 };
    })
    .sort((a, b) => b.size - a.size);
  if (!best?.size) return undefined;
  const match = { "tree.find": name, "tree.match": best.index, "tree.open": null };
  return { at: "tree", "tree.shot": best.number, ...match };
}

/**
 * How many children the reader has chosen to see, by the index of a node; 0 closes it.
 * @returns {Map<number, number>}
 */
function chosenOpenings() {
  const pairs = choice("tree.open")?.split(".") ?? [];
  return new Map(
    pairs.map((pair) => pair.split("-")).map(([node, count]) => [Number(node), Number(count)]),
  );
}

/** @param {Iterable<[number, number]>} openings */
function addressOfOpenings(openings) {
  return [...openings].map((pair) => pair.join("-")).join(".") || null;
}

/** If a match is to be seen, nothing above it may stay closed. */
function withoutClosings() {
  return addressOfOpenings([...chosenOpenings()].filter(([, count]) => count));
}

/**
 * A field leads the name, and needs of its class only the last word, since the row above has all.
 * @param {string} name
 */
function drawBranchName(name) {
  const [, field, rest] = /^([^ ].*?[.+]\w+): (.*)$/.exec(name) ?? [];
  if (!field) return breakable(name);
  const short = field.replace(/<.*>/, "").replace(/^(\w+\.)+(?=[\w`]+[.+]\w+$)/, "");
  return [html("b", {}, short), ": ", ...breakable(rest)];
}

class HeapTree {
  /** @param {Heap[]} heaps */
  constructor(heaps) {
    this.heaps = heaps;
    /** @type {TreeNode[]} */
    this.nodes = [];
    /** @type {TreeNode[]} the largest first */
    this.matches = [];
    /** @type {Map<TreeNode, number>} how many of its first children each open node shows */
    this.open = new Map();
    /** @type {Set<TreeNode>} those that are shown wherever they rank */
    this.leads = new Set();
    /** @type {Line[]} */
    this.lines = [];
    this.at = 0;
    this.found = html("span", { class: "hint found", role: "status" });
    this.steps = [
      button("Previous", () => this.goToMatch(-1)),
      button("Next", () => this.goToMatch(1)),
    ];
    this.list = html("div", { role: "tree", "aria-label": "Heap by retained size" });
    onKeys(this.list, {
      ArrowDown: () => this.focus(this.at + 1),
      ArrowUp: () => this.focus(this.at - 1),
      ArrowRight: () => (this.isOpen(this.at) ? this.focus(this.at + 1) : this.toggle(this.at)),
      ArrowLeft: () => (this.isOpen(this.at) ? this.toggle(this.at) : this.focusParent()),
      Enter: () => this.toggle(this.at),
      " ": () => this.toggle(this.at),
      Home: () => this.focus(0),
      End: () => this.focus(this.lines.length - 1),
    });
    const searched = ["tree.shot", ...keysOfSearch("tree")];
    watch(["tree.shot"], () => (this.nodes = unpackTree(this.heap.tree)));
    watch([...searched, "tree.match"], () => this.search());
    watch([...searched, "tree.match", "tree.open"], () => this.draw());
  }

  get heap() {
    return this.heaps.find(({ number }) => String(number) === choice("tree.shot")) ?? this.heaps[0];
  }

  /** The match that was gone to last. The way to it stays open when the search is cleared. */
  get match() {
    return /** @type {TreeNode | undefined} */ (this.nodes[parseInt(choice("tree.match") ?? "")]);
  }

  /** @param {number} index */
  isOpen(index) {
    return !this.lines[index].isRest && this.open.has(this.lines[index].node);
  }

  /** @param {number} index */
  focus(index) {
    const row = this.list.children[index];
    if (!(row instanceof HTMLElement)) return;
    this.list.children[this.at]?.setAttribute("tabindex", "-1");
    this.at = index;
    row.tabIndex = 0;
    row.focus();
  }

  focusParent() {
    const { level } = this.lines[this.at];
    this.focus(this.lines.findLastIndex((line, index) => index < this.at && line.level < level));
  }

  /** @param {number} index */
  toggle(index) {
    const { node, isRest } = this.lines[index];
    const shown = this.open.get(node);
    const count = isRest
      ? (shown ?? 0) + FURTHER_CHILDREN
      : shown === undefined
        ? FIRST_CHILDREN
        : 0;
    if (node.children.length)
      adjust({ "tree.open": addressOfOpenings(chosenOpenings().set(node.index, count)) });
    this.focus(index);
  }

  search() {
    const query = queryOf("tree");
    const named = query ? this.nodes.filter((node) => node.parent && !node.isMerged) : [];
    this.matches = findMatches(named, (node) => node.name, query);
    if (this.matches.length && !this.matches.some((node) => node === this.match))
      amend({ "tree.match": this.matches[0].index, "tree.open": withoutClosings() });
    const place = this.matches.findIndex((node) => node === this.match) + 1;
    const count = this.matches.length;
    this.found.dataset.matches = String(count);
    this.found.replaceChildren(
      ...(count ? [`Match ${formatCount(place)} of ${formatCount(count)}`] : []),
      ...(query && !count ? this.describeMiss() : []),
    );
    for (const step of this.steps) step.hidden = count < 2;
  }

  describeMiss() {
    const { number } = this.heap;
    const isMerged = this.nodes.some((node) => node.isMerged);
    return [
      `No match in shot ${number}${isMerged ? ", whose smallest branches are not on this page" : ""}. `,
      html("code", {}, `mlpd why CLASS --shot ${number}`),
      " looks at every object.",
    ];
  }

  /** @param {1 | -1} step */
  goToMatch(step) {
    const { length } = this.matches;
    const place = this.matches.findIndex((node) => node === this.match);
    if (!length) return;
    const { index } = this.matches[(place + step + length) % length];
    adjust({ "tree.match": index, "tree.open": withoutClosings() });
    this.list.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  /** With no match to show, the largest owner is open, and on down while a child has most bytes. */
  findOpenNodes() {
    const [root] = this.nodes;
    const openings = chosenOpenings();
    const opened = [...openings].flatMap(([index, count]) => (count && this.nodes[index]) || []);
    this.leads = new Set([...this.matches.slice(0, MATCHES_OPENED), this.match ?? root, ...opened]);
    this.open = new Map();
    for (const { parent } of this.leads) {
      if (!parent) continue;
      this.leads.add(parent);
      this.open.set(parent, 0);
    }
    if (!this.matches.length) this.open.set(root, FIRST_CHILDREN);
    for (let node = this.match ?? root.children[0], depth = 0; node?.children.length; depth++) {
      this.open.set(node, this.match ? 3 : FIRST_CHILDREN);
      if (depth === 3 || node.children[0].size < node.size / 2) break;
      node = node.children[0];
    }
    for (const [index, count] of openings) {
      if (count) this.open.set(this.nodes[index], count);
      else if (index) this.open.delete(this.nodes[index]);
    }
  }

  /** @param {TreeNode} node */
  childrenShown(node) {
    const count = this.open.get(node) ?? 0;
    const isAllButOne = count && node.children.length === count + 1;
    return node.children.filter((child, at) => at < count || isAllButOne || this.leads.has(child));
  }

  /**
   * @param {TreeNode} node
   * @param {number} level
   * @returns {Line[]}
   */
  linesUnder(node, level) {
    if (!this.open.has(node)) return [];
    const shown = this.childrenShown(node);
    const lines = shown.flatMap((child) => [
      { node: child, level, isRest: false },
      ...this.linesUnder(child, level + 1),
    ]);
    return shown.length < node.children.length ? [...lines, { node, level, isRest: true }] : lines;
  }

  /**
   * What stands for the children that are not shown.
   * @param {TreeNode} node
   */
  restOf(node) {
    const shown = new Set(this.childrenShown(node));
    const rest = node.children.filter((child) => !shown.has(child));
    const size = rest.reduce((sum, child) => sum + child.size, 0);
    return { name: formatThings(rest.length, "other"), size, count: 0 };
  }

  /**
   * @param {Line} line
   * @param {number} index
   */
  drawLine({ node, level, isRest }, index) {
    const { name, size, count } = isRest ? this.restOf(node) : node;
    const isMatch = !isRest && this.matches.includes(node);
    const label = html(isMatch ? "mark" : "span", {}, ...drawBranchName(name));
    const indented = html("code", { class: isRest ? "rest" : "" }, label);
    const row = html(
      "div",
      { role: "treeitem", "aria-level": level, tabindex: index === this.at ? 0 : -1 },
      html("span", {}, formatBytes(size)),
      html("span", {}, formatShare(size, this.nodes[0].size)),
      bar(size / this.nodes[0].size),
      html("span", {}, count ? formatCount(count) : ""),
      indented,
    );
    row.classList.toggle("current", !isRest && node === this.match);
    indented.style.setProperty("--level", String(level));
    if (!isRest && node.children.length) row.ariaExpanded = String(this.open.has(node));
    row.addEventListener("click", () => getSelection()?.type === "Range" || this.toggle(index));
    return row;
  }

  draw() {
    this.findOpenNodes();
    this.lines = this.linesUnder(this.nodes[0], 1);
    this.at = Math.min(this.at, Math.max(this.lines.length - 1, 0));
    this.list.replaceChildren(...this.lines.map((line, index) => this.drawLine(line, index)));
  }

  closeAll() {
    const largest = this.nodes[0].children[0]?.index ?? 0;
    const cleared = { "tree.find": choice("find") && "", "tree.match": null };
    change({ ...cleared, "tree.open": addressOfOpenings([[largest, 0]]) });
  }
}

/** @param {HeapTree} tree */
function drawShotChoice(tree) {
  const buttons = tree.heaps
    .toSorted((a, b) => a.number - b.number)
    .map((heap) => {
      const { number, role, time } = heap;
      const choose = () => change({ "tree.shot": number, "tree.open": null, "tree.match": null });
      const node = button(`Shot ${number}${role && ` (${role})`}`, choose);
      const facts = `${formatBytes(heap.tree.nodes[0][2])} at ${formatMoment(time)}`;
      node.append(" ", html("span", { class: "hint" }, facts));
      watch(["tree.shot"], () => (node.ariaPressed = String(tree.heap === heap)));
      return node;
    });
  return html("div", { class: "tools shots" }, ...buttons);
}

/** @param {Heap[]} heaps */
export function drawHeapTree(heaps) {
  const tree = new HeapTree(heaps);
  const search = searchBox("tree", "Search fields and classes");
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") tree.goToMatch(event.shiftKey ? -1 : 1);
  });
  const closeAll = button("Close all", () => tree.closeAll());
  const tools = html("div", { class: "tools sticks" }, search, closeAll, ...tree.steps, tree.found);
  const titles = ["Retained", "Share", "", "Objects", "Owner, and what it keeps alive"];
  const heading = html("div", { class: "titles" }, ...titles.map((text) => html("span", {}, text)));
  const caption = html(
    "figcaption",
    {},
    "A row retains what would be freed without it. Objects of one class are taken together. " +
      "Click a row to open it, or use the arrow keys. For any other shot, run ",
    html("code", {}, "mlpd heap --shot N"),
    ".",
  );
  const grid = html("div", { class: "scrolls" }, heading, tree.list);
  const title = html("h3", {}, "Who holds the heap");
  const parts = [title, drawShotChoice(tree), tools, grid, caption];
  return html("figure", { class: "tree", id: "tree" }, ...parts);
}
