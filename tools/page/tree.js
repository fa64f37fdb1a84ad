// The heap as a tree by retained size. It is a flat list of the rows that are open.
import { unpackTree } from "./data.js";
import { bar, breakable, button, html, onKeys, searchBox } from "./dom.js";
import { formatBytes, formatCount, formatShare } from "./units.js";
/** @import { PackedTree, TreeNode } from "./data.js" */

/** Of a node's children, so many are shown at first, and so many more at each request. */
const FIRST_CHILDREN = 10;
const FURTHER_CHILDREN = 100;
const MOST_MATCHES = 200;

/** @typedef {{node: TreeNode, level: number, isRest: boolean}} Line the rest are of `node` */

class HeapTree {
  /** @param {PackedTree} tree */
  constructor(tree) {
    this.nodes = unpackTree(tree);
    this.root = this.nodes[0];
    /** @type {Map<TreeNode, number>} how many children each open node shows */
    this.open = new Map();
    /** @type {Set<TreeNode>} */
    this.matches = new Set();
    /** @type {Set<TreeNode>} the matches, and the nodes above them */
    this.leads = new Set();
    /** @type {Line[]} */
    this.lines = [];
    this.at = 0;
    this.found = html("span", { class: "hint", role: "status" });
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
    this.search("");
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
    if (isRest) this.open.set(node, (this.open.get(node) ?? 0) + FURTHER_CHILDREN);
    else if (!this.open.delete(node) && node.children.length) this.open.set(node, FIRST_CHILDREN);
    this.draw();
    this.focus(index);
  }

  /**
   * Opens the ways to the largest matches. With nothing wanted, it opens the largest owner, and
   * goes on down while one child has most of the bytes.
   * @param {string} wanted
   */
  search(wanted) {
    const found = this.nodes.filter(
      (node) => wanted && node.parent && !node.isMerged && node.name.toLowerCase().includes(wanted),
    );
    this.matches = new Set(found.slice(0, MOST_MATCHES));
    this.leads = new Set(this.matches);
    this.open = new Map([[this.root, FIRST_CHILDREN]]);
    for (const { parent } of this.leads) {
      if (!parent) continue;
      this.leads.add(parent);
      this.open.set(parent, 0);
    }
    for (let node = this.root.children[0]; !wanted && node?.children.length; ) {
      this.open.set(node, FIRST_CHILDREN);
      if (this.open.size > 4 || node.children[0].size < node.size / 2) break;
      node = node.children[0];
    }
    const cut = found.length > MOST_MATCHES ? `; the ${MOST_MATCHES} largest are shown` : "";
    this.found.textContent = wanted ? `Matches: ${formatCount(found.length)}${cut}` : "";
    this.at = 0;
    this.draw();
  }

  /** @param {TreeNode} node */
  childrenShown(node) {
    const count = this.open.get(node) ?? 0;
    return node.children.filter((child, index) => index < count || this.leads.has(child));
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
    return { name: `show more (${formatCount(rest.length)})`, size, count: 0 };
  }

  /**
   * @param {Line} line
   * @param {number} index
   */
  drawLine({ node, level, isRest }, index) {
    const { name, size, count } = isRest ? this.restOf(node) : node;
    const label = html(!isRest && this.matches.has(node) ? "mark" : "span", {}, ...breakable(name));
    const indented = html("code", { class: isRest ? "rest" : "" }, label);
    const row = html(
      "div",
      { role: "treeitem", "aria-level": level, tabindex: index === this.at ? 0 : -1 },
      html("span", {}, formatBytes(size)),
      html("span", {}, formatShare(size, this.root.size)),
      bar(size / this.root.size),
      html("span", {}, count ? formatCount(count) : ""),
      indented,
    );
    indented.style.setProperty("--level", String(level));
    if (!isRest && node.children.length) row.ariaExpanded = String(this.open.has(node));
    row.addEventListener("click", () => getSelection()?.type === "Range" || this.toggle(index));
    return row;
  }

  draw() {
    this.lines = this.linesUnder(this.root, 1);
    this.list.replaceChildren(...this.lines.map((line, index) => this.drawLine(line, index)));
  }

  closeAll() {
    this.open = new Map([[this.root, FIRST_CHILDREN]]);
    this.at = 0;
    this.draw();
  }
}

/** @param {PackedTree} packed */
export function drawHeapTree(packed) {
  const tree = new HeapTree(packed);
  const tools = html(
    "div",
    { class: "tools" },
    searchBox("Search owners and classes", (wanted) => tree.search(wanted)),
    button("Close all", () => tree.closeAll()),
    tree.found,
  );
  const titles = ["Retained", "Share", "", "Objects", "Owner, and what it keeps alive"];
  const heading = html("div", { class: "titles" }, ...titles.map((text) => html("span", {}, text)));
  const caption = html(
    "figcaption",
    {},
    "A row retains what would be freed without it. Objects of one class are taken together, and " +
      "the smallest branches are merged into their parents. Click a row to open it, or use the arrow keys.",
  );
  const grid = html("div", { class: "scrolls" }, heading, tree.list);
  return html("figure", { class: "tree" }, html("h3", {}, packed.names[0]), tools, grid, caption);
}
