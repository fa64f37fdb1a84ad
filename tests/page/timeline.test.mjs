// When things happened: the lanes, the range, the cursor and the slowest calls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInSight, assertShows, column, drag, json, made, pageOf, part } from "./support.mjs";
import { pointAt, press, rangeOf, recorded, text, withPage } from "./support.mjs";

const churn = recorded("logs/churn-v17");
const game = recorded("cases/game-samples");
const near = (time, wanted, error) => assert.ok(Math.abs(time - wanted) <= error, `${time} ns`);

test("a stall shows in the lane of what ran, and its range narrows the flame graph", () =>
  withPage(game, async (page) => {
    await pointAt(page, 2.13e9);
    assert.match(await text(page, ".timeline .tip"), /100\.0% Game:Pathfind/);
    await drag(page, 1.92e9, 2.34e9);
    const [from, to] = await rangeOf(page);
    near(from, 1.92e9, 1e7);
    near(to, 2.34e9, 1e7);
    await pointAt(page, 2.1e9);
    assert.match(await text(page, ".timeline .tip"), /Game:Pathfind/);

    const command = (await text(page, "#running .scope code")).split(" ").slice(1);
    const { total, methods } = json(...command, game);
    assert.equal(methods[0].name, "Game:Pathfind ()");
    assertShows(await text(page, "#running .readout"), total);
    assert.equal(await page.locator("#running .frame", { hasText: "Game:LoadLevel" }).count(), 0);
    await page.locator("#running").getByRole("link", { name: "Show all" }).click();
    assertShows(await text(page, "#running .readout"), json("cpu", game).total);
  }));

test("calls and allocations in a range are those of the commands", async () => {
  for (const [log, id, key, from, to] of [
    [recorded("cases/game-calls"), "calls", "total", "1.1", "2.2"],
    [recorded("logs/tour-v17"), "allocated", "bytes", "0.05", "0.4"],
  ])
    await withPage(`${pageOf(log)}#from=${from}&to=${to}`, async (page) => {
      const command = (await text(page, `#${id} .scope code`)).split(" ").slice(1);
      assert.deepEqual(command.slice(1), ["--from", from, "--to", to]);
      assertShows(await text(page, `#${id} .readout`), json(...command, log)[key]);
    });
});

test("the slowest calls are listed, follow the range, and link to the timeline", () =>
  withPage(recorded("cases/game-calls"), async (page) => {
    const table = page.locator("#slowest");
    assert.equal((await column(table, 1))[0], "391.4 ms");
    await table.getByRole("link").first().click();
    await assertInSight(page.locator(".plot"));
    assert.match(await text(page, ".timeline .readout"), /391\.4 ms of Game:Frame \(int\)/);
    assert.ok(!(await column(table, 1)).includes("127.4 ms"));
  }));

test("with --from and --to, the timeline has nothing outside them", () =>
  withPage(pageOf("--from", "1", "--to", "2", churn), async (page) => {
    assert.match(await text(page, "header p"), /^Only 1\.000 s to 2\.000 s/);
    await press(page, "Zoom out");
    assert.deepEqual(await rangeOf(page), [1e9, 2e9]);
    await page.goto(`${page.url().split("#")[0]}#from=2.5&to=3&cursor=2.8`);
    assert.deepEqual(await rangeOf(page), [1.5e9, 2e9]);
    assert.ok(await page.locator(".cursor").isHidden());
  }));

test("a worst pause links to the timeline, which gives it the same cause", () =>
  withPage(recorded("cases/slow-suspend"), async (page) => {
    const row = part(page, "gc", "Worst pauses").locator("tbody tr").first();
    await row.getByRole("link").click();
    await assertInSight(page.locator(".plot"));
    const shown = await text(page, ".timeline .readout .legend:has(.pause)");
    const [, cause] =
      /802\.6 ms at 0\.25\d+ s \((.*suspending.*)\)/.exec(shown) ?? assert.fail(shown);
    const cells = await row.locator("td").allTextContents();
    for (const words of cause.split("; ")) assert.ok(cells.join("; ").includes(words), words);
  }));

test("a click pins the cursor, and a zoom goes there, pans, and has enough digits", () =>
  withPage(churn, async (page) => {
    const { begin, pauses, summary } = json("gc", churn);
    const worst = pauses.find((pause) => pause.end - pause.begin === summary.gc.max);
    const time = worst.begin + summary.gc.max / 2 - begin;
    const pause = (within) => text(page, `.timeline ${within} .legend:has(.pause) b`);
    await pointAt(page, time);
    assertShows(await pause(".tip"), summary.gc.max);
    await page.mouse.down();
    await page.mouse.up();
    await pointAt(page, 1e8);
    await press(page, "Zoom in");
    await press(page, "Zoom in");
    assertShows(await pause(".readout"), summary.gc.max);
    const [from, to] = await rangeOf(page);
    assert.ok(from < time && time < to);

    await press(page, "Earlier");
    near((await rangeOf(page))[1], Math.max((from + to) / 2, to - from), 2e6);
    await page.goBack();
    await page.keyboard.down("Shift");
    await drag(page, from + 1e8, from + 2e8);
    await page.keyboard.up("Shift");
    near((await rangeOf(page))[0], from - 1e8, 3e6);

    for (let step = 0; step < 16; step++) await page.keyboard.press("+");
    const ticks = await page.locator(".axis text").allTextContents();
    assert.ok(ticks.length > 3 && new Set(ticks).size === ticks.length, ticks.join());
    const [left, right] = await rangeOf(page);
    near(right - left, (to - from) / 2 ** 16, 200);
    assert.match(await text(page, ".timeline .readout > b"), /^\d\.\d{7,} s$/);
  }));

test("n goes through the pauses", () =>
  withPage(churn, async (page) => {
    for (const pause of json("gc", churn).pauses.slice(0, 3)) {
      await page.getByRole("application", { name: "Timeline" }).press("n");
      assertShows(await text(page, ".readout .legend:has(.pause) b"), pause.end - pause.begin);
    }
  }));

test("of too many pauses the longest are kept, and the page says so", () =>
  withPage(made("pauses"), async (page) => {
    assert.match(await text(page, ".timeline figcaption"), /merged.*--from/);
    assert.ok((await page.locator("svg text").allTextContents()).includes("8 ms"));
  }));
