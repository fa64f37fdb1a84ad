// What the tests of the page share. browser.sh sets the environment.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const { BUILD = "build", TMP = "", CHROMIUM } = process.env;
export const playwright = createRequire(resolve(BUILD, "node/package.json"))("playwright-core");

let chromium;
const idleTabs = [];
after(() => chromium?.close());

/** The path of a recording, such as "logs/churn-v17", or of a log that browser.sh has made. */
export const recorded = (name) => resolve(BUILD, `${name}.mlpd`);
export const made = (name) => scratch(`${name}.mlpd`);
export const scratch = (name) => resolve(TMP, name);

export const mlpd = (...words) =>
  execFileSync(resolve(BUILD, "mlpd"), words, { encoding: "utf8", maxBuffer: 1 << 28 });
export const json = (...words) => JSON.parse(mlpd(...words, "--json"));

/** The address of the page that `mlpd report` writes with these words, the last being a log. */
export function pageOf(...words) {
  const path = scratch(`${words.map((word) => basename(word)).join()}.html`);
  if (!existsSync(path)) mlpd("report", ...words, "-o", path);
  return pathToFileURL(path).href;
}

async function openTab() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  args.push("--disable-component-update", "--disable-sync", "--no-first-run");
  chromium ??= await playwright.chromium.launch({ executablePath: CHROMIUM, args });
  return chromium.newPage();
}

/**
 * Gives `use` the page at an address, or that of a log. A message in the console, a request or a
 * dialog is a failure. A tab is used again, since opening one takes longer than most tests.
 */
export async function withPage(source, use, viewport = { width: 1280, height: 900 }) {
  const url = source.startsWith("file:") ? source : pageOf(source);
  const page = idleTabs.pop() ?? (await openTab());
  const faults = [];
  const listeners = Object.entries({
    console: (message) => faults.push(message.text()),
    pageerror: (error) => faults.push(error.stack),
    dialog: (dialog) => faults.push(dialog.message()) && dialog.dismiss(),
    request: (request) => url.startsWith(request.url()) || faults.push(request.url()),
  });
  for (const [type, listener] of listeners) page.on(type, listener);
  await page.setViewportSize(viewport);
  await page.goto(url);
  await use(page, faults);
  for (const [type, listener] of listeners) page.off(type, listener);
  await page.mouse.move(0, 0);
  await page.goto("about:blank");
  idleTabs.push(page);
  assert.deepEqual(faults, []);
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const text = (within, selector) => within.locator(selector).textContent();

/** Its top is in the window, and clear of the top bar. */
export async function assertInSight(locator) {
  const { y } = await locator.boundingBox();
  const bar = await locator.page().locator("nav").boundingBox();
  assert.ok(y >= bar.height && y < locator.page().viewportSize().height - 20, `it is at ${y}`);
}

/** The ends of the timeline's range, in nanoseconds. */
export async function rangeOf(page) {
  return (await text(page, ".range")).split(" to ").map((end) => parseFloat(end) * 1e9);
}

/** Moves the mouse to a time in the timeline. */
export async function pointAt(page, time) {
  await page.locator(".lane").first().scrollIntoViewIfNeeded();
  const [from, to] = await rangeOf(page);
  const line = page.locator(".lane .grid").first();
  const { x, y, width } = await line.evaluate((node) => node.getBoundingClientRect().toJSON());
  await page.mouse.move(x + (width * (time - from)) / (to - from), y - 20);
}

export async function drag(page, from, to) {
  await pointAt(page, from);
  await page.mouse.down();
  await pointAt(page, to);
  await page.mouse.up();
}

/** The part of a section under a heading, and the texts of one column of a part's table. */
export const part = (page, section, heading) =>
  page.locator(`#${section} .part`, { has: page.getByRole("heading", { name: heading }) });
export const column = (within, number) =>
  within.locator(`tbody td:nth-child(${number})`).allTextContents();

const UNITS = { B: 1, kB: 1e3, MB: 1e6, GB: 1e9, ns: 1, us: 1e3, ms: 1e6, s: 1e9 };

/** The first figure in `shown`, such as "1.5 MB" or "1,024", is `value` to its last digit. */
export function assertShows(shown, value) {
  const [, digits, decimals = "", unit = ""] =
    /(\d[\d,]*(?:\.(\d+))?)(?: ([kMG]?B|[num]?s)\b)?/.exec(shown) ?? assert.fail(`"${shown}"`);
  const scale = UNITS[unit] ?? 1;
  const error = Math.abs(Number(digits.replaceAll(",", "")) - value / scale);
  assert.ok(error <= 0.5001 * 10 ** -decimals.length, `"${shown}" does not show ${value}`);
}
