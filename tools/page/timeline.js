// The timeline: choosing a range, panning, and the values at the cursor and at the pointer.
import { adjust, change, watch } from "./address.js";
import { button, html, legend, onKeys, onWidth, svg, tipAtPointer } from "./dom.js";
import { REACH, bandsOf } from "./lanes.js";
import { LANE_HEIGHT, drawAxis, nanosecondsAPixel, pixelAt } from "./plot.js";
import { asSeconds, choosingRange, chosenRange, chosenTime, isPart } from "./range.js";
import { decimalsFor, formatDuration, formatMoment, formatSpan } from "./units.js";
/** @import { Span, Timeline } from "./data.js" */
/** @import { Lane } from "./lanes.js" */
/** @import { View } from "./plot.js" */

/** In pixels. The style sheet has the left one too. */
const LEFT_MARGIN = 66;
const RIGHT_MARGIN = 4;

class TimelineChart {
  /**
   * @param {Lane[]} lanes
   * @param {Timeline} timeline
   * @param {Span} whole
   */
  constructor(lanes, { pauses, profilerPauses, shots }, whole) {
    this.lanes = lanes;
    this.bands = bandsOf(profilerPauses);
    this.whole = whole;
    /** @type {View} */
    this.view = { from: whole[0], to: whole[1], left: LEFT_MARGIN, right: LEFT_MARGIN + 1 };
    this.marks = [...pauses, ...profilerPauses, ...shots]
      .map(([time]) => time)
      .filter((time) => time >= whole[0] && time <= whole[1])
      .sort((a, b) => a - b);
    this.cursor = html("div", { class: "cursor" });
    this.shade = html("div", { class: "shade", hidden: "" });
    this.plots = html("div");
    this.range = html("span", { class: "hint range" });
    this.readout = html("div", { class: "readout", role: "status" });
    this.pans = [button("Earlier", () => this.pan(-0.5)), button("Later", () => this.pan(0.5))];
    this.box = html(
      "div",
      { class: "plot", tabindex: 0, role: "application", "aria-label": "Timeline" },
      this.plots,
      this.shade,
      this.cursor,
    );
    this.listenToPointer();
    this.listenToKeys();
    watch(["from", "to"], () => this.draw());
    watch(["cursor"], () => this.showCursor());
    onWidth(this.box, () => this.draw());
  }

  get length() {
    return this.view.to - this.view.from;
  }

  /** The cursor's time, if it is in view. */
  get pinned() {
    const time = chosenTime("cursor");
    return time !== undefined && time >= this.view.from && time <= this.view.to ? time : undefined;
  }

  /** @param {MouseEvent} event */
  timeOf(event) {
    const pixels = event.clientX - this.box.getBoundingClientRect().left - this.view.left;
    const time = this.view.from + pixels * nanosecondsAPixel(this.view);
    return Math.min(Math.max(time, this.view.from), this.view.to);
  }

  /** A drag chooses a range. With Shift, or on the axis, it pans. */
  listenToPointer() {
    /** @type {{x: number, time: number, from: number, pans: boolean} | undefined} */
    let drag;
    this.box.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      const isOnAxis = event.target instanceof Element && !!event.target.closest(".axis");
      const { from } = this.view;
      drag = { x: event.clientX, time: this.timeOf(event), from, pans: event.shiftKey || isOnAxis };
      this.box.setPointerCapture(event.pointerId);
    });
    this.box.addEventListener("pointermove", (event) => {
      const time = this.timeOf(event);
      if (drag?.pans)
        this.panTo(drag.from - (event.clientX - drag.x) * nanosecondsAPixel(this.view));
      else this.showShade(drag?.time ?? time, time);
    });
    this.box.addEventListener("pointerup", (event) => {
      if (!drag) return;
      const time = this.timeOf(event);
      if (Math.abs(event.clientX - drag.x) <= REACH) this.pin(time);
      else if (!drag.pans) this.choose([Math.min(drag.time, time), Math.max(drag.time, time)]);
      this.shade.hidden = true;
    });
    this.box.addEventListener("lostpointercapture", () => (drag = undefined));
    this.box.addEventListener("pointerleave", () => (this.shade.hidden = true));
    this.box.addEventListener("dblclick", () => this.reset());
    this.box.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
  }

  /**
   * A pinch comes as a turn with Control held. A plain turn is left to scroll the page.
   * @param {WheelEvent} event
   */
  turnWheel(event) {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey) {
      const time = this.timeOf(event);
      const factor = 2 ** Math.min(Math.max(event.deltaY / 100, -1), 1);
      const from = time - (time - this.view.from) * factor;
      adjust(choosingRange([from, from + this.length * factor], this.whole));
    } else if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
      this.panTo(this.view.from + sideways * nanosecondsAPixel(this.view));
    } else {
      return;
    }
    event.preventDefault();
  }

  listenToKeys() {
    const now = () => chosenTime("cursor");
    /** @param {number} pixels */
    const moved = (pixels) =>
      (this.pinned ?? this.view.from) + pixels * nanosecondsAPixel(this.view);
    onKeys(this.box, {
      "+": () => this.zoom(0.5),
      "=": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      "[": () => this.pan(-0.5),
      "]": () => this.pan(0.5),
      Escape: () => this.reset(),
      ArrowLeft: () => this.goTo(moved(-2 * REACH)),
      ArrowRight: () => this.goTo(moved(2 * REACH)),
      n: () => this.goTo(this.marks.find((time) => time > (now() ?? -1))),
      p: () => this.goTo(this.marks.findLast((time) => time < (now() ?? Infinity))),
    });
  }

  /**
   * On the nearest pause or shot within reach, so that zooming in does not lose it.
   * @param {number} time
   */
  pin(time) {
    const reach = REACH * nanosecondsAPixel(this.view);
    const near = this.marks.filter((mark) => Math.abs(mark - time) <= reach);
    this.goTo(near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0] ?? time);
  }

  /**
   * Moves the cursor, and the range with it if need be.
   * @param {number | undefined} wanted
   */
  goTo(wanted) {
    if (wanted === undefined) return;
    const time = Math.min(Math.max(wanted, this.whole[0]), this.whole[1]);
    const isInView = time >= this.view.from && time <= this.view.to;
    const around = choosingRange([time - this.length / 2, time + this.length / 2], this.whole);
    adjust({ cursor: asSeconds(time), ...(isInView ? {} : around) });
  }

  /** @param {Span} range */
  choose(range) {
    change(choosingRange(range, this.whole));
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = this.pinned ?? this.view.from + this.length / 2;
    this.choose([middle - (this.length * factor) / 2, middle + (this.length * factor) / 2]);
  }

  /** @param {number} share of the range's length */
  pan(share) {
    this.panTo(this.view.from + share * this.length);
  }

  /** @param {number} from */
  panTo(from) {
    adjust(choosingRange([from, from + this.length], this.whole));
  }

  reset() {
    this.choose(this.whole);
  }

  draw() {
    const [from, to] = chosenRange(this.whole);
    const right = Math.max(this.box.clientWidth - RIGHT_MARGIN, LEFT_MARGIN + 1);
    this.view = { from, to, left: LEFT_MARGIN, right };
    const lanes = this.lanes.map(({ title, draw }) => {
      const { key, marks } = draw(this.view);
      const heading = html("div", { class: "key" }, html("b", {}, title), ...key);
      const plot = svg(
        "svg",
        { width: "100%", height: LANE_HEIGHT },
        this.bands.draw(this.view),
        ...marks,
      );
      return html("div", { class: "lane" }, heading, plot);
    });
    this.plots.replaceChildren(...lanes, drawAxis(this.view));
    this.range.textContent = formatSpan([from, to]);
    if (isPart([from, to], this.whole)) this.range.append(` (${formatDuration(to - from)})`);
    this.pans[0].disabled = from <= this.whole[0];
    this.pans[1].disabled = to >= this.whole[1];
    this.showCursor();
  }

  /**
   * @param {number} anchor where a drag began
   * @param {number} time
   */
  showShade(anchor, time) {
    const ends = [anchor, time].map((end) => pixelAt(this.view, end));
    this.shade.hidden = false;
    this.shade.style.left = `${Math.min(...ends)}px`;
    this.shade.style.width = `${Math.abs(ends[0] - ends[1]) + 1}px`;
  }

  /** @param {number} time */
  describe(time) {
    const decimals = Math.max(3, decimalsFor(REACH * nanosecondsAPixel(this.view)));
    return [
      html("b", { class: "legend" }, formatMoment(time, decimals)),
      ...[...this.lanes, this.bands].flatMap((lane) => lane.describe(this.view, time, decimals)),
    ];
  }

  showCursor() {
    const time = this.pinned;
    const hint = html("span", { class: "hint" }, "Click to pin the cursor.");
    this.cursor.hidden = time === undefined;
    this.cursor.style.left = `${pixelAt(this.view, time ?? 0)}px`;
    this.readout.replaceChildren(...(time === undefined ? [hint] : this.describe(time)));
  }
}

/**
 * @param {Lane[]} lanes
 * @param {Timeline} timeline
 * @param {Span} whole
 */
export function drawTimeline(lanes, timeline, whole) {
  const chart = new TimelineChart(lanes, timeline, whole);
  const tools = html(
    "div",
    { class: "tools" },
    button("Zoom in", () => chart.zoom(0.5)),
    button("Zoom out", () => chart.zoom(2)),
    ...chart.pans,
    button("Reset zoom", () => chart.reset()),
    chart.range,
    html("span", { class: "gap" }),
    timeline.profilerPauses.length ? legend("profiler", "profiler's pause") : "",
  );
  const hint =
    "Drag to choose a range, which the flame graphs follow; drag the axis to pan. Keys: arrows " +
    "move the cursor, n and p go through the pauses, + and - zoom, [ and ] pan, Escape resets." +
    (timeline.isMerged
      ? " Neighbours are merged into the greatest, to keep the page small; " +
        "mlpd report --from --to gives a part in full."
      : "");
  const tip = tipAtPointer(chart.box, (event) => chart.describe(chart.timeOf(event)));
  const caption = html("figcaption", {}, hint);
  return html("figure", { class: "timeline" }, tools, chart.box, chart.readout, caption, tip);
}
