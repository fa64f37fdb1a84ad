// Draws the frames of a flame graph, as rows of boxes.
import { html } from "./dom.js";
/** @import { Frame } from "./frames.js" */
/** @import { Profile } from "./profile.js" */

const FRAME_HEIGHT = 20;
/** In pixels: what is drawn at all, and what gets its name. */
const NARROWEST_FRAME = 3;
const NARROWEST_LABEL = 28;
/** Above and beneath the zoomed frame. A runaway recursion has far more. */
const MOST_ROWS = 200;

/**
 * A name for a narrow place: without parameters, and then without its namespace.
 * @param {string} name
 * @param {number} pixels
 */
export function nameThatFits(name, pixels) {
  /** @param {string} text */
  const fits = (text) => text.length * 7 < pixels;
  const bare = name.replace(/ \([^()]*\)$/, "");
  return fits(name) ? name : fits(bare) ? bare : bare.replace(/(?<![^ ])(\w+\.)+(?=\w)/, "");
}

export class FlameRows {
  /**
   * @param {Profile} profile
   * @param {(frame: Frame) => "match" | "leads" | ""} markOf what a search makes of a frame
   */
  constructor(profile, markOf) {
    this.profile = profile;
    this.markOf = markOf;
    /** @type {Map<Frame, HTMLElement>} */
    this.boxes = new Map();
    /** @type {WeakMap<EventTarget, Frame>} */
    this.frames = new WeakMap();
    this.node = html("div");
  }

  /** @param {Event} event */
  frameAt({ target }) {
    return target ? this.frames.get(target) : undefined;
  }

  /**
   * @param {string} style
   * @param {number} row
   * @param {number} left in pixels, like the width
   * @param {number} width
   */
  drawBox(style, row, left, width) {
    const box = html("div", { class: `frame ${style}` });
    box.style.top = `${row * FRAME_HEIGHT}px`;
    box.style.left = `${left}px`;
    box.style.width = `${Math.max(width - 1, 1)}px`;
    this.node.append(box);
    return box;
  }

  /**
   * @param {Frame} frame
   * @param {number} row
   * @param {number} left
   * @param {number} width
   */
  drawFrame(frame, row, left, width) {
    const [name, style] = this.profile.names[frame.name];
    const box = this.drawBox(`${style} ${this.markOf(frame)}`, row, left, width);
    if (width >= NARROWEST_LABEL) box.append(nameThatFits(name, width));
    this.boxes.set(frame, box);
    this.frames.set(box, frame);
    return box;
  }

  /**
   * @param {Frame} frame
   * @param {number} row
   * @param {number} left
   * @param {{scale: number, lastRow: number}} layout the scale is in pixels for a unit of cost
   * @returns {number} the rows that the graph needs for it
   */
  drawBranch(frame, row, left, layout) {
    const { scale, lastRow } = layout;
    const cut = frame.children.findIndex(
      (child) => row === lastRow || child.amount * scale < NARROWEST_FRAME,
    );
    let rows = row + 1;
    this.drawFrame(frame, row, left, frame.amount * scale);
    for (const child of cut < 0 ? frame.children : frame.children.slice(0, cut)) {
      rows = Math.max(rows, this.drawBranch(child, row + 1, left, layout));
      left += child.amount * scale;
    }
    const narrow = cut < 0 ? [] : frame.children.slice(cut);
    const width = narrow.reduce((sum, child) => sum + child.amount * scale, 0);
    const hasMatch = narrow.some(this.markOf);
    if (width < NARROWEST_FRAME && !hasMatch) return rows;
    // Left blank, their place would read as the caller's own cost.
    this.drawBox(hasMatch ? "narrow leads" : "narrow", row + 1, left, width);
    return Math.max(rows, row + 2);
  }

  /**
   * @param {Frame} zoomed
   * @param {number} width
   */
  draw(zoomed, width) {
    const above = zoomed.path.flatMap(({ parent }) => parent ?? []).slice(-MOST_ROWS);
    const layout = { scale: width / zoomed.amount, lastRow: above.length + MOST_ROWS };
    this.boxes.clear();
    this.node.replaceChildren();
    above.forEach((frame, row) => this.drawFrame(frame, row, 0, width).classList.add("above"));
    const rows = zoomed.amount ? this.drawBranch(zoomed, above.length, 0, layout) : 0;
    this.node.style.height = `${rows * FRAME_HEIGHT}px`;
  }
}
