// Numbers that the figures show, spelled as tools/base/units.c spells those of the tables.

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en-US");
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
  let unit = 0;
  while (bytes / 1000 ** unit >= 999.95 && unit < units.length - 1) unit++;
  return `${(bytes / 1000 ** unit).toFixed(unit ? 1 : 0)} ${units[unit]}`;
}

/** @param {number} nanoseconds */
export function formatDuration(nanoseconds) {
  if (nanoseconds < 1000) return `${nanoseconds.toFixed(0)} ns`;
  if (nanoseconds < 999950) return `${(nanoseconds / 1e3).toFixed(1)} us`;
  if (nanoseconds < 1e10) return `${(nanoseconds / 1e6).toFixed(1)} ms`;
  return `${(nanoseconds / 1e9).toFixed(2)} s`;
}

/** @param {number} nanoseconds */
export function formatMoment(nanoseconds, decimals = 3) {
  return `${(nanoseconds / 1e9).toFixed(decimals)} s`;
}

/**
 * The decimals of a second that tell moments apart when they are so far from each other.
 * @param {number} nanoseconds
 */
export function decimalsFor(nanoseconds) {
  return Math.min(Math.max(9 - Math.floor(Math.log10(nanoseconds)), 0), 9);
}

/** @param {[from: number, to: number]} span */
export function formatSpan([from, to]) {
  const decimals = Math.max(3, decimalsFor((to - from) / 100));
  return `${formatMoment(from, decimals)} to ${formatMoment(to, decimals)}`;
}

/**
 * @param {number} count
 * @param {string} one
 */
export function formatThings(count, one, many = `${one}s`) {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
  return `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
