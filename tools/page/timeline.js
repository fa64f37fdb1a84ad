// The timeline's zoom, and the values under its cursor.
import { button, html, legend, onKeys, onWidth, svg } from "./dom.js";
import { drawLanes, heightOfLanes, lanesOf, pixelAt } from "./lanes.js";
import { formatDuration, formatMoment } from "./units.js";
/** @import { Point, Timeline } from "./data.js" */
/** @import { Trace, View } from "./lanes.js" */

/** In pixels: the room for labels, and how near counts as on a mark, or as a click. */
const LEFT_MARGIN = 66;
const RIGHT_MARGIN = 20;
const REACH = 5;
const SHORTEST_VIEW_NS = 10000;

/**
 * The step that holds at this time, or else the greatest mark within reach.
 * @param {Trace} trace
 * @param {number} time
 * @param {number} reach
 * @returns {Point | undefined}
 */
function pointAt({ points, shape }, time, reach) {
  if (shape === "steps") return points.findLast(([begin]) => begin <= time);
  const near = points.filter(
    ([begin, value]) =>
      begin <= time + reach && begin + (shape === "stems" ? value : 0) >= time - reach,
  );
  return near.find(([begin]) => begin === time) ?? near.sort((a, b) => b[1] - a[1])[0];
}

/**
 * @param {Trace} trace
 * @param {Point} point
 */
function describeMark({ shape, style }, [time, , detail, standsFor]) {
  if (style === "working-set") return ` as sampled at ${formatMoment(time)}`;
  if (shape === "steps") return "";
  if (shape === "dots") return ` alive in shot ${detail}`;
  return ` at ${formatMoment(time)} (${detail}${standsFor === 1 ? "" : `; longest of ${standsFor}`})`;
}

class TimelineChart {
  /**
   * @param {Timeline} timeline
   * @param {number} length
   */
  constructor(timeline, length) {
    this.length = Math.max(length, SHORTEST_VIEW_NS);
    this.lanes = lanesOf(timeline);
    /** @type {Trace} */
    this.bands = {
      style: "profiler",
      label: "profiler's pause",
      shape: "stems",
      points: timeline.profilerPauses,
    };
    /** @type {View} */
    this.view = { from: 0, to: this.length, left: LEFT_MARGIN, right: LEFT_MARGIN + 1 };
    /** @type {number | undefined} the time under the cursor */
    this.time = undefined;
    this.marks = [...timeline.pauses, ...timeline.profilerPauses, ...timeline.shots]
      .map(([time]) => time)
      .sort((a, b) => a - b);
    this.cursor = svg("rect", { class: "cursor", height: "100%" });
    this.plot = svg("svg", { width: "100%", height: heightOfLanes(this.lanes) });
    this.range = html("span", { class: "hint range" });
    this.readout = html("div", { class: "readout", role: "status" });
    this.box = html(
      "div",
      { class: "plot", tabindex: 0, role: "application", "aria-label": "Timeline" },
      this.plot,
    );
    this.listenToPointer();
    this.listenToKeys();
    onWidth(this.box, () => this.show(this.view.from, this.view.to));
  }

  get nanosecondsAPixel() {
    return (this.view.to - this.view.from) / (this.view.right - this.view.left);
  }

  /** @param {MouseEvent} event */
  timeOf(event) {
    const pixels = event.clientX - this.plot.getBoundingClientRect().left - this.view.left;
    const time = this.view.from + pixels * this.nanosecondsAPixel;
    return Math.min(Math.max(time, this.view.from), this.view.to);
  }

  listenToPointer() {
    /** @type {number | undefined} */
    let anchor;
    this.box.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      anchor = this.timeOf(event);
      this.box.setPointerCapture(event.pointerId);
      this.point(anchor);
    });
    this.box.addEventListener("pointermove", (event) => this.point(this.timeOf(event), anchor));
    this.box.addEventListener("pointerup", (event) => {
      const time = this.timeOf(event);
      if (anchor !== undefined && Math.abs(time - anchor) > REACH * this.nanosecondsAPixel)
        this.show(Math.min(anchor, time), Math.max(anchor, time));
    });
    this.box.addEventListener("lostpointercapture", () => (anchor = undefined));
    this.box.addEventListener("dblclick", () => this.reset());
  }

  listenToKeys() {
    const next = () => this.marks.find((time) => time > (this.time ?? -1));
    const previous = () => this.marks.findLast((time) => time < (this.time ?? Infinity));
    /** @param {number} pixels */
    const moved = (pixels) => (this.time ?? this.view.from) + pixels * this.nanosecondsAPixel;
    onKeys(this.box, {
      "+": () => this.zoom(0.5),
      "=": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      Escape: () => this.reset(),
      ArrowLeft: () => this.goTo(moved(-2 * REACH)),
      ArrowRight: () => this.goTo(moved(2 * REACH)),
      n: () => this.goTo(next()),
      p: () => this.goTo(previous()),
    });
  }

  /**
   * Moves the cursor, and the view with it if need be.
   * @param {number | undefined} time
   */
  goTo(time) {
    if (time === undefined) return;
    this.time = Math.min(Math.max(time, 0), this.length);
    if (time < this.view.from || time > this.view.to) this.zoom(1);
    else this.point(time);
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = this.time ?? (this.view.from + this.view.to) / 2;
    const half = ((this.view.to - this.view.from) * factor) / 2;
    this.show(middle - half, middle + half);
  }

  reset() {
    this.show(0, this.length);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  show(from, to) {
    const shortest = Math.max(SHORTEST_VIEW_NS, this.length / 1e9);
    const span = Math.min(Math.max(to - from, shortest), this.length);
    const right = Math.max(this.box.clientWidth - RIGHT_MARGIN, LEFT_MARGIN + 1);
    from = Math.min(Math.max(from, 0), this.length - span);
    this.view = { from, to: from + span, left: LEFT_MARGIN, right };
    this.plot.replaceChildren(...drawLanes(this.lanes, this.bands, this.view), this.cursor);
    this.range.textContent = `${formatMoment(from)} to ${formatMoment(from + span)}`;
    this.point(this.time);
  }

  /**
   * The readout is the legend too.
   * @param {number | undefined} time
   * @param {number} [anchor] where a drag began
   */
  point(time, anchor) {
    this.time = time;
    const ends = [time ?? 0, anchor ?? time ?? 0].map((end) => pixelAt(this.view, end));
    this.cursor.setAttribute("x", String(Math.min(...ends)));
    this.cursor.setAttribute(
      "width",
      String(time === undefined ? 0 : Math.abs(ends[0] - ends[1]) + 1),
    );
    this.cursor.classList.toggle("drags", anchor !== undefined);
    const bands = this.bands.points.length ? [this.bands] : [];
    const entries = [...this.lanes, { format: formatDuration, traces: bands }].flatMap((lane) =>
      lane.traces.map((trace) => {
        const point = time !== undefined && pointAt(trace, time, REACH * this.nanosecondsAPixel);
        const value = point
          ? [html("b", {}, lane.format(point[1])), describeMark(trace, point)]
          : [];
        return legend(trace.style, `${trace.label} `, ...value);
      }),
    );
    if (time !== undefined) entries.unshift(html("b", { class: "legend" }, formatMoment(time)));
    this.readout.replaceChildren(...entries);
  }
}

/**
 * @param {Timeline} timeline
 * @param {number} length
 * @returns {HTMLElement | undefined} nothing, if there is nothing to draw
 */
export function drawTimeline(timeline, length) {
  if (!lanesOf(timeline).length) return undefined;
  const chart = new TimelineChart(timeline, length);
  const tools = html(
    "div",
    { class: "tools" },
    button("Zoom in", () => chart.zoom(0.5)),
    button("Zoom out", () => chart.zoom(2)),
    button("Reset zoom", () => chart.reset()),
    chart.range,
  );
  const hint =
    "Drag to zoom. Keys: arrows move the cursor, n and p go to the next and previous pause, " +
    "+ and - zoom, Escape resets." +
    (timeline.isMerged ? " Neighbours are merged into the greatest, to keep the page small." : "");
  const caption = html("figcaption", {}, hint);
  return html("figure", { class: "timeline" }, tools, chart.box, chart.readout, caption);
}
