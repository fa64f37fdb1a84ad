// Draws the lanes of the timeline for one stretch of time.
import { svg } from "./dom.js";
import { formatBytes, formatDuration, formatMoment, roundStep } from "./units.js";
/** @import { Point, Timeline } from "./data.js" */

/** @typedef {{from: number, to: number, left: number, right: number}} View times, and their pixels */
/**
 * @typedef {object} Trace
 * @property {string} style
 * @property {string} label
 * @property {"stems" | "steps" | "dots"} shape
 * @property {Point[]} points
 */
/** @typedef {{title: string, format: (value: number) => string, traces: Trace[]}} Lane */

const LANE_HEIGHT = 84;
const LANE_GAP = 34;
const AXIS_HEIGHT = 24;
const PIXELS_A_TICK = 90;

/**
 * Those that have something to show.
 * @param {Timeline} timeline
 * @returns {Lane[]}
 */
export function lanesOf(timeline) {
  /** @type {(style: string, label: string, shape: Trace["shape"], points: Point[]) => Trace[]} */
  const trace = (style, label, shape, points) =>
    points.length ? [{ style, label, shape, points }] : [];
  const lanes = [
    {
      title: "GC pauses",
      format: formatDuration,
      traces: trace("pause", "pause", "stems", timeline.pauses),
    },
    {
      title: "Memory",
      format: formatBytes,
      traces: [
        ...trace("working-set", "working set", "steps", timeline.workingSet),
        ...trace("heap", "managed heap", "steps", timeline.heap),
        ...trace("shot", "heapshot", "dots", timeline.shots),
      ],
    },
    {
      title: "Allocation rate",
      format: (/** @type {number} */ rate) => `${formatBytes(rate)}/s`,
      traces: trace("rate", "allocating", "steps", timeline.allocationRate),
    },
  ];
  return lanes.filter((lane) => lane.traces.length);
}

/**
 * @param {View} view
 * @param {number} time
 */
export function pixelAt(view, time) {
  const share = (time - view.from) / (view.to - view.from);
  return view.left + Math.min(Math.max(share, 0), 1) * (view.right - view.left);
}

/**
 * A step holds until the next, and a pause lasts for its value, so either can begin out of view.
 * @param {Trace} trace
 * @param {View} view
 */
function pointsInView({ points, shape }, view) {
  return points.filter(([time, value], index) => {
    const next = points[index + 1]?.[0] ?? Infinity;
    const end = shape === "steps" ? next : shape === "stems" ? time + value : time;
    return time <= view.to && end >= view.from;
  });
}

/**
 * @param {View} view
 * @param {number} time
 * @param {number} length
 * @param {number} top
 * @param {number} bottom
 */
function boxPath(view, time, length, top, bottom) {
  const left = pixelAt(view, time);
  const right = Math.max(pixelAt(view, time + length), left + 1.5);
  return `M${left} ${bottom}V${Math.min(top, bottom - 1)}H${right}V${bottom}Z`;
}

/**
 * @param {Trace} trace
 * @param {View} view
 * @param {(value: number) => number} height
 */
function drawTrace(trace, view, height) {
  const points = pointsInView(trace, view);
  const group = svg("g", { class: trace.style });
  if (!points.length) return group;
  if (trace.shape === "stems") {
    const boxes = points.map(([time, value]) =>
      boxPath(view, time, value, height(value), height(0)),
    );
    group.append(svg("path", { class: "solid", d: boxes.join("") }));
  } else if (trace.shape === "dots") {
    for (const [time, value] of points)
      group.append(svg("circle", { cx: pixelAt(view, time), cy: height(value), r: 4 }));
  } else {
    const left = pixelAt(view, points[0][0]);
    const steps = points.map(([time, value]) => `H${pixelAt(view, time)}V${height(value)}`);
    const line = `M${left} ${height(points[0][1])}${steps.join("")}H${view.right}`;
    group.append(
      svg("path", { class: "area", d: `${line}V${height(0)}H${left}Z` }),
      svg("path", { class: "line", d: line }),
    );
  }
  return group;
}

/**
 * Its scale fits what is in view.
 * @param {Lane} lane
 * @param {View} view
 * @param {number} top
 */
function drawLane(lane, view, top) {
  const points = lane.traces.flatMap((trace) => pointsInView(trace, view));
  const peak = points.reduce((most, [, value]) => Math.max(most, value), 1);
  const step = roundStep(peak / 4);
  const ceiling = Math.ceil(peak / step) * step;
  /** @param {number} value */
  const height = (value) => top + LANE_HEIGHT * (1 - value / ceiling);
  const group = svg("g", {}, svg("text", { class: "title", x: view.left, y: top - 8 }, lane.title));
  for (let value = 0; value <= ceiling; value += step) {
    const y = height(value);
    const label = value ? lane.format(value).replace(/\.0+ /, " ") : "0";
    group.append(svg("path", { class: "grid", d: `M${view.left} ${y}H${view.right}` }));
    if (points.length)
      group.append(svg("text", { class: "end", x: view.left - 6, y: y + 4 }, label));
  }
  group.append(...lane.traces.map((trace) => drawTrace(trace, view, height)));
  return group;
}

/**
 * @param {View} view
 * @param {number} top
 */
function drawAxis(view, top) {
  const step = roundStep(((view.to - view.from) * PIXELS_A_TICK) / (view.right - view.left));
  const decimals = Math.max(0, 9 - Math.floor(Math.log10(step)));
  const group = svg("g", { class: "axis" });
  for (let tick = Math.ceil(view.from / step); tick * step <= view.to; tick++) {
    const x = pixelAt(view, tick * step);
    group.append(
      svg("path", { class: "grid", d: `M${x} ${top}v5` }),
      svg("text", { class: "middle", x, y: top + 18 }, formatMoment(tick * step, decimals)),
    );
  }
  return group;
}

/** @param {Lane[]} lanes */
export function heightOfLanes(lanes) {
  return lanes.length * (LANE_GAP + LANE_HEIGHT) + AXIS_HEIGHT;
}

/**
 * The profiler's pauses are bands behind all lanes, since their lengths would dwarf the others.
 * @param {Lane[]} lanes
 * @param {Trace} bands
 * @param {View} view
 */
export function drawLanes(lanes, bands, view) {
  const bottom = heightOfLanes(lanes) - AXIS_HEIGHT;
  const boxes = pointsInView(bands, view).map(([time, length]) =>
    boxPath(view, time, length, LANE_GAP, bottom),
  );
  return [
    svg("path", { class: `solid ${bands.style}`, d: boxes.join("") }),
    ...lanes.map((lane, i) => drawLane(lane, view, LANE_GAP + i * (LANE_GAP + LANE_HEIGHT))),
    drawAxis(view, bottom),
  ];
}
