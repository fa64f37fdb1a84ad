// What the tests of the page share. browser.sh sets the environment.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const { BUILD = "build", TMP = "", CHROMIUM } = process.env;
const { chromium } = createRequire(resolve(BUILD, "node/package.json"))("playwright-core");
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** The path of a recording, such as "logs/churn-v17", or of a log that browser.sh has made. */
export const recorded = (name) => resolve(BUILD, `${name}.mlpd`);
export const made = (name) => resolve(TMP, `${name}.mlpd`);

export const mlpd = (...words) =>
  execFileSync(resolve(BUILD, "mlpd"), words, { encoding: "utf8", maxBuffer: 1 << 28 });
export const json = (...words) => JSON.parse(mlpd(...words, "--json"));

/** Figures are drawn in the frame after they are laid out. */
export const settle = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

/** Gives the log's page to `use`. A message in the console, a request or a dialog is a failure. */
export async function withPage(log, use, options = {}) {
  const path = resolve(TMP, "page.html");
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const faults = [];
  mlpd("report", log, "-o", path);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await settle(page);
  await use(page, faults);
  await page.close();
  assert.deepEqual(faults, []);
}

/** The part of a section under a heading, and the texts of one column of a part's table. */
export const part = (page, section, heading) =>
  page.locator(`#${section} .part`, { has: page.getByRole("heading", { name: heading }) });
export const column = (within, number) =>
  within.locator(`tbody td:nth-child(${number})`).allTextContents();

const UNITS = { B: 1, kB: 1e3, MB: 1e6, GB: 1e9, ns: 1, us: 1e3, ms: 1e6, s: 1e9 };

/** The first figure in `text`, such as "1.5 MB" or "1,024", is `value` to its last digit. */
export function assertShows(text, value) {
  const [, digits, decimals = "", unit = ""] =
    /(\d[\d,]*(?:\.(\d+))?)(?: ([kMG]?B|[num]?s)\b)?/.exec(text) ?? assert.fail(`"${text}"`);
  const scale = UNITS[unit] ?? 1;
  const error = Math.abs(Number(digits.replaceAll(",", "")) - value / scale);
  assert.ok(error <= 0.5001 * 10 ** -decimals.length, `"${text}" does not show ${value}`);
}
