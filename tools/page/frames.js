// The frames of a flame graph, from the top down or from the bottom up. Each frame's children are
// worked out only when they are asked for, since few of them are ever wide enough to draw.
/** @import { Span } from "./data.js" */
/** @import { Costs, Profile } from "./profile.js" */

/** @typedef {{node: number, amount: number, count: number}} Part what one node adds to a frame */

export class Frame {
  /**
   * @param {Frame | null} parent
   * @param {number} name its index in the profile
   * @param {Part[]} parts
   * @param {(frame: Frame) => Frame[]} findChildren
   */
  constructor(parent, name, parts, findChildren) {
    this.parent = parent;
    this.name = name;
    this.parts = parts;
    this.amount = parts.reduce((sum, part) => sum + part.amount, 0);
    this.count = parts.reduce((sum, part) => sum + part.count, 0);
    this.findChildren = findChildren;
    /** @type {Frame[] | undefined} */
    this.knownChildren = undefined;
  }

  /** @returns {Frame[]} the costliest first */
  get children() {
    return (this.knownChildren ??= this.findChildren(this).sort((a, b) => b.amount - a.amount));
  }

  /** @returns {Frame[]} from beneath the root down to itself */
  get path() {
    const frames = [];
    for (let frame = /** @type {Frame} */ (this); frame.parent; frame = frame.parent)
      frames.push(frame);
    return frames.reverse();
  }

  /**
   * The frame at the end of these names, or the last one on the way that has a cost.
   * @param {number[]} names
   */
  follow(names) {
    let frame = /** @type {Frame} */ (this);
    for (const name of names) {
      const child = frame.children.find((candidate) => candidate.name === name);
      if (!child) break;
      frame = child;
    }
    return frame;
  }
}

/**
 * Callees beneath their callers.
 * @param {Profile} profile
 * @param {Costs} totals
 */
export function topDown(profile, { amounts, counts }) {
  /** @type {(parent: Frame | null, node: number) => Frame} */
  const frameOf = (parent, node) => {
    const part = { node, amount: amounts[node], count: counts[node] };
    return new Frame(parent, profile.nameOf[node], [part], callees);
  };
  /** @param {Frame} frame */
  const callees = (frame) =>
    profile
      .calleesOf(frame.parts[0].node)
      .filter((node) => amounts[node])
      .map((node) => frameOf(frame, node));
  return frameOf(null, 0);
}

/**
 * Callers beneath their callees. A stack begins at its innermost match, or else at its end.
 * @param {Profile} profile
 * @param {Span} range
 * @param {Int32Array | undefined} innermost by node, as Profile.innermostOf gives it
 */
export function bottomUp(profile, range, innermost) {
  /** @type {Map<number, Part>} */
  const starts = new Map();
  profile.eachCost(range, (end, _, amount, count) => {
    const node = innermost ? innermost[end] : end;
    const part = starts.get(node) ?? { node, amount: 0, count: 0 };
    part.amount += amount;
    part.count += count;
    if (node) starts.set(node, part);
  });
  /** @type {(frame: Frame) => Frame[]} */
  const callers = (frame) => {
    /** @type {Map<number, Part[]>} */
    const byName = new Map();
    for (const part of frame.parts) {
      const node = frame.parent ? profile.parents[part.node] : part.node;
      const parts = byName.get(profile.nameOf[node]) ?? [];
      parts.push({ node, amount: part.amount, count: part.count });
      if (node) byName.set(profile.nameOf[node], parts);
    }
    return [...byName].map(([name, parts]) => new Frame(frame, name, parts, callers));
  };
  return new Frame(null, profile.nameOf[0], [...starts.values()], callers);
}
