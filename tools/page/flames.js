// A flame graph of the chosen range: its zoom, its search and its two directions.
import { adjust, change, choice, link, watch } from "./address.js";
import { button, html, legend, onKeys, onWidth, tipAtPointer } from "./dom.js";
import { FlameRows } from "./flame_rows.js";
import { bottomUp, topDown } from "./frames.js";
import { asSeconds, chosenRange, isPart } from "./range.js";
import { findMatches, keysOfSearch, queryOf, searchBox } from "./search.js";
import { formatCount, formatShare, formatSpan, formatThings } from "./units.js";
/** @import { Changes } from "./address.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Profile } from "./profile.js" */

/**
 * @typedef {object} Flames
 * @property {string} id
 * @property {string} title
 * @property {string} command that prints the same costs
 * @property {Profile} profile
 */

/** A match is shown with as many of its callers as leave it this share of the width. */
const LEAST_SHARE_OF_MATCH = 0.15;

/**
 * Goes to a flame graph of the whole run, with a method marked.
 * @param {string} id
 * @param {string} method
 * @returns {Changes}
 */
export function showingMethod(id, method) {
  const whole = { from: null, to: null, [`${id}.zoom`]: null, [`${id}.frame`]: null };
  return { at: id, ...whole, [`${id}.callers`]: null, [`${id}.find`]: method };
}

/**
 * A frame is kept in the view as the indexes of the names on its path.
 * @param {Frame} frame
 */
function addressOfFrame(frame) {
  return frame.path.map(({ name }) => name.toString(36)).join(".") || null;
}

class FlameGraph {
  /** @param {Flames} flames */
  constructor({ id, command, profile }) {
    this.id = id;
    this.command = command;
    this.profile = profile;
    this.total = 0;
    this.root = this.zoomed = this.chosen = bottomUp(profile, [0, 0], undefined);
    /** @type {Set<number>} the names that match */
    this.matches = new Set();
    /** @type {number[]} the nodes that match beneath no other, the costliest first */
    this.outermost = [];
    /** @type {Set<number>} the nodes above those */
    this.leads = new Set();
    this.rows = new FlameRows(profile, (frame) => this.markOf(frame));
    this.readout = html("div", { class: "readout", role: "status" });
    this.found = html("span", { class: "hint found", role: "status" });
    this.scope = html("p", { class: "note scope" });
    this.previous = button("Previous", () => this.goToMatch(-1));
    this.next = button("Next", () => this.goToMatch(1));
    this.direction = button("Bottom up", () => this.turn(!this.showsCallers, {}));
    this.view = html(
      "div",
      { class: "frames", tabindex: 0, role: "application", "aria-label": "Flame graph" },
      this.rows.node,
    );
    this.listen();
  }

  get showsCallers() {
    return choice(`${this.id}.callers`) !== null;
  }

  listen() {
    const { id } = this;
    const contents = ["from", "to", `${id}.callers`, ...keysOfSearch(id)];
    /** @param {number} step */
    const sibling = (step) => {
      const siblings = this.chosen.parent?.children ?? [];
      return siblings[siblings.indexOf(this.chosen) + step];
    };
    watch(contents, () => this.count());
    watch([...contents, `${id}.zoom`], () => this.draw());
    watch([...contents, `${id}.zoom`, `${id}.frame`], () => this.showChosen());
    onWidth(this.view, () => (this.draw(), this.showChosen()));
    this.view.addEventListener("click", (event) => this.zoom(this.rows.frameAt(event)));
    onKeys(this.view, {
      ArrowUp: () => this.choose(this.chosen.parent),
      ArrowDown: () => this.choose(this.chosen.children[0]),
      ArrowLeft: () => this.choose(sibling(-1)),
      ArrowRight: () => this.choose(sibling(1)),
      Enter: () => this.zoom(this.chosen),
      Escape: () => this.zoom(this.root),
      n: () => this.goToMatch(1),
      p: () => this.goToMatch(-1),
    });
  }

  /** @param {Frame} frame */
  markOf(frame) {
    if (this.matches.has(frame.name)) return "match";
    return this.showsCallers || !this.leads.has(frame.parts[0].node) ? "" : "leads";
  }

  /** Sums the range, and searches it. A match beneath another is not counted again. */
  count() {
    const { profile } = this;
    const query = queryOf(this.id);
    const range = chosenRange(profile.whole);
    const totals = profile.totals(range);
    const { amounts } = totals;
    const names = [...profile.names.keys()].slice(0, -1);
    this.matches = new Set(findMatches(names, (name) => profile.names[name][0], query));
    const innermost = query ? profile.innermostOf(this.matches) : undefined;
    this.outermost = [];
    innermost?.forEach((match, node) => {
      if (match && amounts[node] && !innermost[profile.parents[node]]) this.outermost.push(node);
    });
    this.outermost.sort((a, b) => amounts[b] - amounts[a]);
    this.leads = new Set(this.outermost);
    for (const node of this.leads) this.leads.add(profile.parents[node]);
    this.total = amounts[0];
    this.root = this.showsCallers ? bottomUp(profile, range, innermost) : topDown(profile, totals);
    this.describeSearch(this.outermost.reduce((sum, node) => sum + amounts[node], 0));
    this.describeScope();
  }

  /** @param {number} sum */
  describeSearch(sum) {
    const isLow = this.profile.names.some(([, style]) => style === "cut" || style === "shortened");
    const cost = `${this.profile.format(sum)}, ${formatShare(sum, this.total)}`;
    const places = formatThings(this.outermost.length, "place");
    const text = sum
      ? `Matches: ${isLow ? "at least " : ""}${cost}, in ${places}`
      : `No match${this.matches.size ? " in this range" : ""}.`;
    this.found.textContent = queryOf(this.id) && text;
    this.found.dataset.matches = String(this.outermost.length);
    this.previous.hidden = this.next.hidden = !sum;
    this.direction.ariaPressed = String(this.showsCallers);
    this.view.classList.toggle("searching", !!sum && !this.showsCallers);
  }

  describeScope() {
    const { whole } = this.profile;
    const chosen = chosenRange(whole);
    const [from, to] = this.profile.widen(chosen);
    this.scope.hidden = !isPart(chosen, whole);
    this.scope.replaceChildren(
      html("b", {}, `Only ${formatSpan([from, to])}`),
      this.total ? ". " : ", which has nothing. ",
      link({ from: null, to: null }, "Show all"),
      ". The tables are not narrowed; for that, run ",
      html("code", {}, `mlpd ${this.command} --from ${asSeconds(from)} --to ${asSeconds(to)}`),
    );
  }

  /** @param {string} key */
  frameIn(key) {
    const names = choice(`${this.id}.${key}`)?.split(".");
    return names && this.root.follow(names.map((name) => parseInt(name, 36)));
  }

  draw() {
    this.zoomed = this.frameIn("zoom") ?? this.root;
    this.rows.draw(this.zoomed, this.view.clientWidth);
    this.view.scrollTop = (this.rows.boxes.get(this.zoomed)?.offsetTop ?? 0) - 60;
  }

  /** @param {Frame} frame */
  describe(frame) {
    const objects = frame.count ? `, ${formatThings(frame.count, "object")}` : "";
    const cost = `${this.profile.format(frame.amount)}, ${formatShare(frame.amount, this.total)}`;
    return [html("b", {}, cost + objects), " ", html("code", {}, this.nameOf(frame))];
  }

  /** @param {Frame} frame */
  nameOf(frame) {
    return this.profile.names[frame.name][0];
  }

  showChosen() {
    this.rows.boxes.get(this.chosen)?.classList.remove("chosen");
    const frame = (this.chosen = this.frameIn("frame") ?? this.zoomed);
    const box = this.rows.boxes.get(frame);
    const place = this.placeOfChosen();
    const callers = () => this.turn(true, { [`${this.id}.find`]: this.nameOf(frame) });
    const { scrollTop, clientHeight } = this.view;
    if (box && frame.parent) box.classList.add("chosen");
    if (box && (box.offsetTop < scrollTop || box.offsetTop > scrollTop + clientHeight - 20))
      this.view.scrollTop = box.offsetTop - clientHeight / 2;
    this.readout.replaceChildren(
      place < 0 ? "" : `Match ${formatCount(place + 1)}: `,
      ...this.describe(frame),
      " ",
      frame.parent ? button("Who calls this?", callers) : "",
    );
  }

  /** @param {Frame | null | undefined} frame */
  choose(frame) {
    if (frame && !this.rows.boxes.has(frame)) this.zoom(frame);
    else if (frame) adjust({ [`${this.id}.frame`]: addressOfFrame(frame) ?? "" });
  }

  /** @param {Frame | undefined} frame */
  zoom(frame) {
    if (frame) change({ [`${this.id}.zoom`]: addressOfFrame(frame), [`${this.id}.frame`]: null });
  }

  /**
   * @param {boolean} showsCallers
   * @param {Changes} changes
   */
  turn(showsCallers, changes) {
    const unzoomed = { [`${this.id}.zoom`]: null, [`${this.id}.frame`]: null };
    change({ ...changes, ...unzoomed, [`${this.id}.callers`]: showsCallers ? 1 : null });
  }

  /** Among the matches, or -1. From the bottom up, they are the root's children. */
  placeOfChosen() {
    if (!this.outermost.length) return -1;
    if (this.showsCallers) return this.root.children.indexOf(this.chosen);
    return this.outermost.indexOf(this.chosen.parts[0].node);
  }

  /** @param {number} place */
  matchAt(place) {
    if (this.showsCallers) return this.root.children[place];
    const names = [];
    for (let node = this.outermost[place]; node; node = this.profile.parents[node])
      names.push(this.profile.nameOf[node]);
    return this.root.follow(names.reverse());
  }

  /** @param {1 | -1} step */
  goToMatch(step) {
    if (!this.outermost.length) return;
    const count = (this.showsCallers ? this.root.children : this.outermost).length;
    const place = Math.max(this.placeOfChosen(), step < 0 ? 0 : -1);
    const match = this.matchAt((place + step + count) % count);
    const around = [this.root, ...match.path].slice(-100);
    const zoomed = around.find(({ amount }) => amount * LEAST_SHARE_OF_MATCH <= match.amount);
    adjust({
      [`${this.id}.zoom`]: addressOfFrame(zoomed ?? match),
      [`${this.id}.frame`]: addressOfFrame(match),
    });
  }
}

/** @param {Flames} flames */
function drawFlameCaption({ command, profile }) {
  const styles = new Set(profile.names.map(([, style]) => style));
  const cut =
    " Mono records only the innermost frames of a deep stack, so outer methods cost more than " +
    "they show.";
  const shortened = [
    " The cheapest stacks keep only their site and your innermost method, to keep the page small; ",
    html("code", {}, `mlpd ${command} --stacks --top N`),
    " has them whole.",
  ];
  return html(
    "figcaption",
    {},
    legend("own", "your code"),
    legend("other", "libraries and runtime"),
    styles.has("class") ? legend("class", "class allocated") : "",
    legend("narrow", "too narrow to draw"),
    html("br"),
    "Click a frame to zoom. Keys: arrows, Enter and Escape; n and p go through the matches.",
    styles.has("cut") ? cut : "",
    ...(styles.has("shortened") ? shortened : []),
  );
}

/** @param {Flames} flames */
export function drawFlames(flames) {
  const graph = new FlameGraph(flames);
  const search = searchBox(flames.id, "Search frames");
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") graph.goToMatch(event.shiftKey ? -1 : 1);
  });
  const tools = html(
    "div",
    { class: "tools" },
    search,
    graph.direction,
    button("Reset zoom", () => graph.zoom(graph.root)),
    graph.previous,
    graph.next,
    graph.found,
  );
  const tip = tipAtPointer(graph.view, (event) => {
    const frame = graph.rows.frameAt(event);
    return frame ? graph.describe(frame) : [];
  });
  const parts = [graph.scope, tools, graph.view, graph.readout, drawFlameCaption(flames), tip];
  return html("figure", { class: "flames", id: flames.id }, html("h3", {}, flames.title), ...parts);
}
