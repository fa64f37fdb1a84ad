// A page opens from file:// in Firefox, and works there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShows, json, pageOf, playwright, press, recorded, text } from "./support.mjs";

const { FIREFOX } = process.env;
const tour = recorded("logs/tour-v17");

/** Nothing that Firefox would fetch by itself. */
const firefoxUserPrefs = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

test("Firefox draws the page, and keeps its view", { skip: !FIREFOX }, async (context) => {
  const options = { channel: "moz-firefox", executablePath: FIREFOX, firefoxUserPrefs };
  const firefox = await playwright.firefox.launch(options);
  context.after(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(`${pageOf(tour)}#running.find=spin`);
  assert.deepEqual(
    await page.locator("#findings .finding").allTextContents(),
    json("report", tour).findings.map((finding) => finding.text),
  );
  assertShows(await text(page, "#allocated .readout"), json("alloc", tour).bytes);
  assert.match(await text(page, "#running .match >> nth=0"), /Tour:Spin/);
  assert.ok(await page.locator("[role=treeitem]").count());
  assert.equal(
    await page.locator("nav").evaluate((bar) => getComputedStyle(bar).position),
    "sticky",
  );

  await press(page, "Zoom in");
  const range = await text(page, ".range");
  await page.reload();
  assert.equal(await text(page, ".range"), range);
  assert.match(range, /\(/);
  assert.deepEqual(faults, []);
});
