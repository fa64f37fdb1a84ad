// The lanes of the timeline. Each draws a stretch of time, and says what it has at a moment.
import { columnsOf, ranked, samplingInterval } from "./columns.js";
import { html, legend, svg } from "./dom.js";
import { nameThatFits } from "./flame_rows.js";
import { LANE_HEIGHT, boxPath, drawScale, nanosecondsAPixel, pixelAt } from "./plot.js";
import { formatBytes, formatCount, formatDuration, formatMoment, formatShare } from "./units.js";
/** @import { Columns } from "./columns.js" */
/** @import { Point, ProfileKind, Timeline } from "./data.js" */
/** @import { View } from "./plot.js" */
/** @import { Profile } from "./profile.js" */

/**
 * @typedef {object} Trace
 * @property {string} style
 * @property {string} label
 * @property {"stems" | "steps" | "dots"} shape
 * @property {Point[]} points in order of time
 * @property {(point: Point, decimals: number) => string} detail what follows the value
 */
/**
 * @typedef {object} Lane
 * @property {string} title
 * @property {(view: View) => {key: HTMLElement[], marks: SVGElement[]}} draw
 * @property {(view: View, time: number, decimals: number) => HTMLElement[]} describe
 */

/** In pixels: how near counts as on a mark, and the narrowest column. */
export const REACH = 5;
const COLUMN_WIDTH = 4;
const METHODS_AT_CURSOR = 3;

/**
 * A step holds until the next, and a pause lasts for its value, so either can begin out of view.
 * @param {Trace} trace
 * @param {number} from
 * @param {number} to
 */
function pointsWithin({ points, shape }, from, to) {
  return points.filter(([time, value], index) => {
    const next = points[index + 1]?.[0] ?? Infinity;
    const end = shape === "steps" ? next - 1 : shape === "dots" ? time : time + value;
    return time <= to && end >= from;
  });
}

/**
 * The step that holds at this time, or else the greatest mark within reach.
 * @param {Trace} trace
 * @param {View} view
 * @param {number} time
 * @returns {Point | undefined}
 */
function pointAt(trace, view, time) {
  if (trace.shape === "steps") return trace.points.findLast(([begin]) => begin <= time);
  const reach = REACH * nanosecondsAPixel(view);
  const near = pointsWithin(trace, time - reach, time + reach);
  return near.find(([begin]) => begin === time) ?? near.sort((a, b) => b[1] - a[1])[0];
}

/**
 * @param {Trace} trace
 * @param {View} view
 * @param {(value: number) => number} height
 */
function drawTrace(trace, view, height) {
  const points = pointsWithin(trace, view.from, view.to);
  const group = svg("g", { class: trace.style });
  if (trace.shape === "dots") {
    for (const [time, value] of points)
      group.append(svg("circle", { cx: pixelAt(view, time), cy: height(value), r: 4 }));
  } else if (trace.shape === "stems") {
    const boxes = points.map(([time, length]) =>
      boxPath(view, time, length, Math.min(height(length), LANE_HEIGHT - 2), LANE_HEIGHT),
    );
    group.append(svg("path", { class: "solid", d: boxes.join("") }));
  } else if (points.length) {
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
 * @param {string} title
 * @param {(value: number) => string} format
 * @param {Trace[]} all
 * @returns {Lane[]} none, if there is nothing to show
 */
function laneOfTraces(title, format, all) {
  const traces = all.filter(({ points }) => points.length);
  /** @type {Lane["draw"]} */
  const draw = (view) => {
    const peak = traces
      .flatMap((trace) => pointsWithin(trace, view.from, view.to))
      .reduce((most, [, value]) => Math.max(most, value), 0);
    const { grid, height } = drawScale(view, peak, format);
    const key = all.length > 1 ? traces.map(({ style, label }) => legend(style, label)) : [];
    return { key, marks: [grid, ...traces.map((trace) => drawTrace(trace, view, height))] };
  };
  /** @type {Lane["describe"]} */
  const describe = (view, time, decimals) =>
    traces.flatMap((trace) => {
      const point = pointAt(trace, view, time);
      if (!point) return [];
      const value = html("b", {}, format(point[1]));
      return legend(trace.style, `${trace.label} `, value, trace.detail(point, decimals));
    });
  return traces.length ? [{ title, draw, describe }] : [];
}

/** @param {Map<number, number>} amounts */
function sumOf(amounts) {
  return [...amounts.values()].reduce((sum, amount) => sum + amount, 0);
}

/**
 * How a column's amount is drawn: as it is, or for each second of the column's width.
 * @param {Profile} profile
 * @param {number} width
 */
function measureOfColumns({ unit }, width) {
  /** @type {(factor: number, label: string, format: (value: number) => string) => Measure} */
  const measure = (factor, label, format) => ({ factor, label, format });
  /** @typedef {{factor: number, label: string, format: (value: number) => string}} Measure */
  const length = formatDuration(width).replace(/\.0+ /, " ");
  if (unit === "samples") return measure(1, `samples in ${length}`, formatCount);
  if (unit === "bytes") return measure(1e9 / width, "", (rate) => `${formatBytes(rate)}/s`);
  return measure(100 / width, "100% is one thread", (percent) => `${percent.toFixed(0)}%`);
}

/**
 * @param {Columns} columns
 * @param {View} view
 * @param {(amount: number) => number} height
 */
function drawColumns({ begin, width, amounts, methods }, view, height) {
  const bases = amounts.map(() => 0);
  return [...methods, { name: -1, style: "rest" }].map(({ name, style }) => {
    const boxes = amounts.map((column, index) => {
      const base = bases[index];
      bases[index] = name < 0 ? sumOf(column) : base + (column.get(name) ?? 0);
      if (bases[index] === base) return "";
      return boxPath(view, begin + index * width, width, height(bases[index]), height(base));
    });
    return svg("path", { class: `solid column ${style}`, d: boxes.join("") });
  });
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {Profile | undefined} profile
 * @returns {Lane[]}
 */
function laneOfProfile(title, verb, profile) {
  if (!profile) return [];
  /** @type {Columns} */
  let columns;
  const interval = samplingInterval(profile);
  /** @param {number} name */
  const label = (name) => nameThatFits(profile.names[name][0].replace(/^\(wrapper \S+ /, ""), 0);
  /** @type {Lane["draw"]} */
  const draw = (view) => {
    const leastWidth = Math.max(COLUMN_WIDTH * nanosecondsAPixel(view), interval);
    columns = columnsOf(profile, [view.from, view.to], leastWidth, columns);
    const { factor, label: unit, format } = measureOfColumns(profile, columns.width);
    const peak = Math.max(...columns.amounts.map(sumOf));
    const { grid, height } = drawScale(view, peak * factor, format);
    const key = columns.methods.map(({ name, style }) => legend(style, label(name)));
    return {
      key: [...(unit ? [html("span", { class: "hint" }, unit)] : []), ...key],
      marks: [grid, ...drawColumns(columns, view, (amount) => height(amount * factor))],
    };
  };
  /** @type {Lane["describe"]} */
  const describe = (_, time) => {
    const column = columns.amounts[Math.floor((time - columns.begin) / columns.width)];
    if (!column?.size) return [];
    const { factor, format } = measureOfColumns(profile, columns.width);
    const sum = sumOf(column);
    const whole = profile.unit === "bytes" ? format(sum * factor) : profile.format(sum);
    const parts = ranked(column).map(([name, amount]) => {
      const style = columns.methods.find((method) => method.name === name)?.style ?? "rest";
      return legend(style, `${formatShare(amount, sum)} `, html("code", {}, label(name)));
    });
    const lead = html("span", { class: "legend" }, `${verb} `, html("b", {}, whole));
    return [lead, ...parts.slice(0, METHODS_AT_CURSOR)];
  };
  return [{ title, draw, describe }];
}

/** @type {Trace["detail"]} */
function detailOfPause([time, , work, standsFor], decimals) {
  const others = standsFor === 1 ? "" : `; longest of ${standsFor}`;
  return ` at ${formatMoment(time, decimals)} (${work}${others})`;
}

/**
 * The profiler's pauses are bands behind all lanes, since their lengths would dwarf the others.
 * @param {Point[]} points
 * @returns {Pick<Lane, "describe"> & {draw: (view: View) => SVGElement}}
 */
export function bandsOf(points) {
  const label = "profiler's pause";
  /** @type {Trace} */
  const trace = { style: "profiler", label, shape: "stems", points, detail: detailOfPause };
  /** @param {View} view */
  const draw = (view) => {
    const boxes = pointsWithin(trace, view.from, view.to).map(([time, length]) =>
      boxPath(view, time, length, 0, LANE_HEIGHT),
    );
    return svg("path", { class: "solid profiler", d: boxes.join("") });
  };
  return { draw, describe: laneOfTraces("", formatDuration, [trace])[0]?.describe ?? (() => []) };
}

/**
 * Those that have something to show.
 * @param {Timeline} timeline
 * @param {Partial<Record<ProfileKind, Profile>>} profiles
 * @returns {Lane[]}
 */
export function lanesOf(timeline, profiles) {
  /** @type {(...fields: [string, string, Trace["shape"], Point[], Trace["detail"]]) => Trace} */
  const trace = (style, label, shape, points, detail) => ({ style, label, shape, points, detail });
  const calls = (timeline.calls ?? []).toSorted((a, b) => a[0] - b[0]);
  return [
    ...laneOfProfile("What ran", "running:", profiles.running ?? profiles.calls),
    ...laneOfProfile("What waited", "waiting:", profiles.waiting),
    ...laneOfTraces("Slowest calls", formatDuration, [
      trace("call", "call", "stems", calls, (call) => ` of ${call[2]}`),
    ]),
    ...laneOfTraces("GC pauses", formatDuration, [
      trace("pause", "pause", "stems", timeline.pauses, detailOfPause),
    ]),
    ...laneOfTraces("Memory", formatBytes, [
      trace("working-set", "working set", "steps", timeline.workingSet, ([time]) => {
        return ` as sampled at ${formatMoment(time)}`;
      }),
      trace("heap", "managed heap", "steps", timeline.heap, () => ""),
      trace("shot", "heapshot", "dots", timeline.shots, (shot) => ` alive in shot ${shot[2]}`),
    ]),
    ...laneOfProfile("What allocated", "allocating", profiles.allocations),
  ];
}
