// The geometry that the lanes of the timeline share: time across, and a value up.
import { svg } from "./dom.js";
import { decimalsFor, formatMoment, roundStep } from "./units.js";

/** @typedef {{from: number, to: number, left: number, right: number}} View times, and their pixels */

export const LANE_HEIGHT = 76;
const AXIS_HEIGHT = 22;

/** @param {View} view */
export function nanosecondsAPixel(view) {
  return (view.to - view.from) / (view.right - view.left);
}

/**
 * @param {View} view
 * @param {number} time
 */
export function pixelAt(view, time) {
  const share = (time - view.from) / (view.to - view.from || 1);
  return view.left + Math.min(Math.max(share, 0), 1) * (view.right - view.left);
}

/**
 * @param {View} view
 * @param {number} time
 * @param {number} length
 * @param {number} top
 * @param {number} bottom
 */
export function boxPath(view, time, length, top, bottom) {
  const left = pixelAt(view, time);
  return `M${left} ${bottom}V${top}H${Math.max(pixelAt(view, time + length), left + 1.5)}V${bottom}Z`;
}

/**
 * Lines at round values from 0 to above the peak.
 * @param {View} view
 * @param {number} peak
 * @param {(value: number) => string} format
 */
export function drawScale(view, peak, format) {
  const step = roundStep(peak / 4);
  const ceiling = Math.max(Math.ceil(peak / step), 1) * step;
  /** @param {number} value */
  const height = (value) => LANE_HEIGHT * (1 - value / ceiling);
  const grid = svg("g");
  for (let value = 0; value <= ceiling; value += step) {
    const y = height(value);
    const label = value ? format(value).replace(/\.0+ /, " ") : "0";
    grid.append(svg("path", { class: "grid", d: `M${view.left} ${y}H${view.right}` }));
    if (peak) grid.append(svg("text", { class: "end", x: view.left - 6, y: y + 4 }, label));
  }
  return { grid, height };
}

/** @param {View} view */
export function drawAxis(view) {
  const roughStep = 80 * nanosecondsAPixel(view);
  const longest = formatMoment(view.to, decimalsFor(roughStep)).length;
  const step = roundStep(roughStep * Math.max(longest / 9, 1));
  const axis = svg("svg", { class: "axis", width: "100%", height: AXIS_HEIGHT });
  for (let tick = Math.ceil(view.from / step); tick * step <= view.to; tick++) {
    const x = pixelAt(view, tick * step);
    const side = x > view.right - 3 * longest ? "end" : "middle";
    axis.append(
      svg("path", { class: "grid", d: `M${x} 0v5` }),
      svg("text", { class: side, x, y: 17 }, formatMoment(tick * step, decimalsFor(step))),
    );
  }
  return axis;
}
