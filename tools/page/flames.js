// A flame graph, with callers above their callees.
import { unpackTree } from "./data.js";
import { button, html, legend, onKeys, onWidth, searchBox } from "./dom.js";
import { formatBytes, formatCount, formatDuration, formatShare } from "./units.js";
/** @import { Flames, TreeNode } from "./data.js" */

const FRAME_HEIGHT = 20;
/** In pixels: what is drawn at all, and what gets its name. */
const NARROWEST_FRAME = 2;
const NARROWEST_LABEL = 28;

const COST_FORMATS = {
  bytes: formatBytes,
  nanoseconds: formatDuration,
  samples: (/** @type {number} */ count) => `${formatCount(count)} sample${count === 1 ? "" : "s"}`,
};

/**
 * A name for a narrow place: without parameters, and then without its namespace.
 * @param {string} name
 * @param {number} pixels
 */
function frameLabel(name, pixels) {
  /** @param {string} text */
  const fits = (text) => text.length * 7 < pixels;
  const bare = name.replace(/ \([^()]*\)$/, "");
  return fits(name) ? name : fits(bare) ? bare : bare.replace(/^(\w+\.)+/, "");
}

/** @param {TreeNode} node */
function frameStyle(node) {
  if (node.isMerged || !node.parent) return "plain";
  return node.count ? "class" : node.isMarked ? "own" : "other";
}

/**
 * @param {HTMLElement} frame
 * @param {number} depth
 * @param {number} left in pixels, like the width
 * @param {number} width
 */
function placeFrame(frame, depth, left, width) {
  frame.style.top = `${depth * FRAME_HEIGHT}px`;
  frame.style.left = `${left}px`;
  frame.style.width = `${width - 1}px`;
  return frame;
}

class FlameGraph {
  /** @param {Flames} flames */
  constructor(flames) {
    this.nodes = unpackTree(flames.tree);
    this.root = this.zoomed = this.chosen = this.nodes[0];
    this.format = COST_FORMATS[flames.unit];
    /** @type {Map<TreeNode, HTMLElement>} */
    this.drawn = new Map();
    /** @type {WeakMap<EventTarget, TreeNode>} */
    this.nodeOf = new WeakMap();
    /** @type {Set<TreeNode>} */
    this.matches = new Set();
    /** @type {Set<TreeNode>} those that match, or have a match beneath them */
    this.leads = new Set();
    this.readout = html("div", { class: "readout", role: "status" });
    this.found = html("span", { class: "hint found", role: "status" });
    this.frames = html("div");
    this.view = html(
      "div",
      { class: "frames", tabindex: 0, role: "application", "aria-label": "Flame graph" },
      this.frames,
    );
    this.listen();
    onWidth(this.view, () => this.draw());
  }

  listen() {
    /** @param {Event} event */
    const target = (event) => (event.target && this.nodeOf.get(event.target)) ?? undefined;
    /** @param {number} step */
    const sibling = (step) => {
      const siblings = this.chosen.parent?.children ?? [];
      return siblings[siblings.indexOf(this.chosen) + step];
    };
    this.view.addEventListener("click", (event) => this.zoom(target(event) ?? this.zoomed));
    this.view.addEventListener("pointerover", (event) => this.tell(target(event) ?? this.chosen));
    this.view.addEventListener("pointerleave", () => this.tell(this.chosen));
    onKeys(this.view, {
      ArrowUp: () => this.choose(this.chosen.parent),
      ArrowDown: () => this.choose(this.chosen.children[0]),
      ArrowLeft: () => this.choose(sibling(-1)),
      ArrowRight: () => this.choose(sibling(1)),
      Enter: () => this.zoom(this.chosen),
      Escape: () => this.zoom(this.root),
    });
  }

  /** @param {TreeNode} node */
  tell(node) {
    const objects = node.count ? `, ${formatCount(node.count)} allocated` : "";
    const cost = `${this.format(node.size)}, ${formatShare(node.size, this.root.size)}${objects}`;
    this.readout.replaceChildren(html("b", {}, cost), " ", html("code", {}, node.name));
  }

  /** @param {TreeNode | null | undefined} node */
  choose(node) {
    if (!node) return;
    if (!this.drawn.has(node)) this.zoom(node);
    this.drawn.get(this.chosen)?.classList.remove("chosen");
    this.drawn.get(node)?.classList.add("chosen");
    this.drawn.get(node)?.scrollIntoView({ block: "nearest" });
    this.chosen = node;
    this.tell(node);
  }

  /** @param {TreeNode} node */
  zoom(node) {
    this.zoomed = this.chosen = node;
    this.draw();
    this.view.scrollTop = (this.drawn.get(node)?.offsetTop ?? 0) - 3 * FRAME_HEIGHT;
  }

  /**
   * A match beneath another is not counted again.
   * @param {string} wanted
   */
  search(wanted) {
    const found = this.nodes.filter(
      (node) => wanted && node.parent && !node.isMerged && node.name.toLowerCase().includes(wanted),
    );
    const counted = new Set();
    let sum = 0;
    this.matches = new Set(found);
    this.leads = new Set(found);
    for (const node of this.nodes) {
      if (this.matches.has(node) && !counted.has(node.parent)) sum += node.size;
      if (this.matches.has(node) || counted.has(node.parent)) counted.add(node);
    }
    for (const node of this.leads) if (node.parent) this.leads.add(node.parent);
    const hidesSome = this.nodes.some((node) => node.isMerged && !counted.has(node));
    const cost = `${this.format(sum)}, ${formatShare(sum, this.root.size)}`;
    this.found.textContent = !wanted ? "" : `Matches: ${hidesSome ? "at least " : ""}${cost}`;
    this.view.classList.toggle("searching", !!wanted);
    this.draw();
  }

  /**
   * @param {TreeNode} node
   * @param {number} depth
   * @param {number} left in pixels, like the width
   * @param {number} width
   */
  drawFrame(node, depth, left, width) {
    const label = width < NARROWEST_LABEL ? "" : frameLabel(node.name, width);
    const frame = html("div", { class: `frame ${frameStyle(node)}` }, label);
    frame.classList.toggle("match", this.matches.has(node));
    frame.classList.toggle("leads", this.leads.has(node));
    frame.classList.toggle("chosen", node === this.chosen);
    this.drawn.set(node, frame);
    this.nodeOf.set(frame, node);
    this.frames.append(placeFrame(frame, depth, left, width));
    return frame;
  }

  /**
   * @param {TreeNode} node
   * @param {number} depth
   * @param {number} left
   * @param {number} scale in pixels for a unit of cost
   * @returns {number} the rows that the graph needs for it
   */
  drawBranch(node, depth, left, scale) {
    let rows = depth + 1;
    this.drawFrame(node, depth, left, node.size * scale);
    let narrow = 0;
    for (const child of node.children) {
      const width = child.size * scale;
      if (width < NARROWEST_FRAME) {
        narrow += width;
      } else {
        rows = Math.max(rows, this.drawBranch(child, depth + 1, left, scale));
        left += width;
      }
    }
    if (narrow < NARROWEST_FRAME) return rows;
    // Left blank, their place would read as the caller's own cost.
    this.frames.append(placeFrame(html("div", { class: "frame narrow" }), depth + 1, left, narrow));
    return Math.max(rows, depth + 2);
  }

  draw() {
    const width = this.view.clientWidth;
    /** @type {TreeNode[]} */
    const callers = [];
    for (let node = this.zoomed.parent; node; node = node.parent) callers.unshift(node);
    this.drawn.clear();
    this.frames.replaceChildren();
    callers.forEach((node, depth) => this.drawFrame(node, depth, 0, width).classList.add("above"));
    const rows = this.drawBranch(this.zoomed, callers.length, 0, width / this.zoomed.size);
    this.frames.style.height = `${rows * FRAME_HEIGHT}px`;
    this.tell(this.chosen);
  }
}

/** @param {Flames} flames */
export function drawFlames(flames) {
  const graph = new FlameGraph(flames);
  if (!graph.root.size) return "";
  const tools = html(
    "div",
    { class: "tools" },
    searchBox("Search frames", (wanted) => graph.search(wanted)),
    button("Reset zoom", () => graph.zoom(graph.root)),
    graph.found,
    html("span", { class: "gap" }),
    legend("own", "your code"),
    legend("other", "libraries and runtime"),
    flames.unit === "bytes" ? legend("class", "class allocated") : "",
  );
  const hint =
    "Callers are above their callees; stripes stand for frames too narrow to draw. " +
    "Click a frame to zoom, or use the arrow keys, Enter and Escape." +
    (graph.nodes.some((node) => node.isMerged)
      ? " The smallest and deepest frames are merged, to keep the page small."
      : "");
  const caption = html("figcaption", {}, hint);
  return html("figure", { class: "flames" }, tools, graph.view, graph.readout, caption);
}
