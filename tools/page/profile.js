// The cost of each call stack in each step of time, and its sums over a range.
import { formatBytes, formatDuration, formatThings } from "./units.js";
/** @import { PackedProfile, Span } from "./data.js" */

/** @typedef {{amounts: Float64Array, counts: Float64Array}} Costs by node; counts are of objects */

/** Nodes form the tree of calls. Each comes after its parent, and the root, 0, is its own. */
export class Profile {
  /**
   * @param {PackedProfile} packed
   * @param {Span} whole
   */
  constructor({ unit, step, stacks, names }, whole) {
    this.unit = unit;
    this.step = step;
    this.whole = whole;
    /** @type {PackedProfile["names"]} */
    this.names = [...names, ["all", "plain"]];
    this.parents = [0];
    /** By node: the index of its name. */
    this.nameOf = [names.length];
    /** By node: the name of the user's innermost method, or else its own. */
    this.culpritOf = [names.length];
    this.stacks = stacks.map(([node, chain, costs]) => {
      for (const name of chain) node = this.addNode(node, name);
      return { node, costs };
    });
    this.total = 0;
    this.eachCost(whole, (node, time, amount) => (this.total += amount));
    /** @type {number[][] | undefined} */
    this.calleeLists = undefined;
  }

  /**
   * @param {number} parent
   * @param {number} name
   */
  addNode(parent, name) {
    const style = this.names[name][1];
    const inherited = this.culpritOf[parent];
    const inherits = style === "class" || (style !== "own" && this.names[inherited][1] === "own");
    this.nameOf.push(name);
    this.culpritOf.push(inherits ? inherited : name);
    return this.parents.push(parent) - 1;
  }

  /** @param {number} node */
  calleesOf(node) {
    if (!this.calleeLists) {
      this.calleeLists = Array(this.parents.length);
      for (let callee = 1; callee < this.parents.length; callee++)
        (this.calleeLists[this.parents[callee]] ??= []).push(callee);
    }
    return this.calleeLists[node] ?? [];
  }

  /** @param {number} amount */
  format(amount) {
    if (this.unit === "samples") return formatThings(amount, "sample");
    return (this.unit === "bytes" ? formatBytes : formatDuration)(amount);
  }

  /**
   * The steps that the range touches.
   * @param {Span} range
   * @returns {Span}
   */
  widen([from, to]) {
    const [begin, end] = this.whole;
    return [
      begin + Math.floor((from - begin) / this.step) * this.step,
      Math.min(begin + Math.ceil((to - begin) / this.step) * this.step, end),
    ];
  }

  /**
   * @param {Span} range
   * @param {(node: number, time: number, amount: number, count: number) => void} visit
   */
  eachCost(range, visit) {
    const [from, to] = this.widen(range);
    const end = to < this.whole[1] ? to : Infinity;
    const stride = this.unit === "bytes" ? 3 : 2;
    for (const { node, costs } of this.stacks) {
      for (let at = 0, time = this.whole[0]; at < costs.length; at += stride) {
        time += costs[at] * this.step;
        if (time >= end) break;
        if (time >= from) visit(node, time, costs[at + 1], stride === 3 ? costs[at + 2] : 0);
      }
    }
  }

  /**
   * With the costs of callees.
   * @param {Span} range
   * @returns {Costs}
   */
  totals(range) {
    const amounts = new Float64Array(this.parents.length);
    const counts = new Float64Array(this.parents.length);
    this.eachCost(range, (node, _, amount, count) => {
      amounts[node] += amount;
      counts[node] += count;
    });
    for (let node = amounts.length - 1; node > 0; node--) {
      amounts[this.parents[node]] += amounts[node];
      counts[this.parents[node]] += counts[node];
    }
    return { amounts, counts };
  }

  /**
   * By node: the innermost frame of its stack that has one of these names, or 0.
   * @param {Set<number>} names
   */
  innermostOf(names) {
    const innermost = new Int32Array(this.parents.length);
    for (let node = 1; node < innermost.length; node++)
      innermost[node] = names.has(this.nameOf[node]) ? node : innermost[this.parents[node]];
    return innermost;
  }

  /**
   * The share of all costs that is in this method and its callees.
   * @param {string} method
   */
  shareOf(method) {
    const name = this.names.findIndex(([text]) => text === method);
    if (name < 0) return 0;
    const innermost = this.innermostOf(new Set([name]));
    let part = 0;
    this.eachCost(this.whole, (node, _, amount) => (part += innermost[node] ? amount : 0));
    return part && part / this.total;
  }
}
