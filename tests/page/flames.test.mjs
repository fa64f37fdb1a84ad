// Flame graphs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShows, json, made, mlpd, press, recorded, text, withPage } from "./support.mjs";

const game = recorded("cases/game-samples");
const tour = recorded("logs/tour-v17");

/** The names of the frames in each row. */
const rowsOf = (flames) =>
  flames.locator(".frame:not(.narrow)").evaluateAll((frames) => {
    const rows = [];
    for (const frame of frames) (rows[frame.offsetTop / 20] ??= []).push(frame.textContent);
    return rows;
  });

test("a flame graph has the costs of the JSON, and zooms and searches", () =>
  withPage(game, async (page) => {
    const { total, methods } = json("cpu", game);
    const costOf = (wanted) => methods.find(({ name }) => name === wanted).total;
    const flames = page.locator("#running");
    const frame = (name) => flames.locator(".frame", { hasText: name }).first();
    const widthOf = async (name) => (await frame(name).boundingBox()).width + 1;
    const whole = await widthOf(/^all$/);

    assertShows(await text(flames, ".readout"), total);
    const share = (await widthOf("Game:Physics")) / whole;
    assert.equal(Math.round(share * total), costOf("Game:Physics ()"));
    await frame("Game:Hud").hover();
    assertShows(await text(flames, ".tip"), costOf("Game:Hud (int)"));
    await frame("Game:Hud").click();
    assert.equal(await widthOf("Game:Hud"), whole);
    await frame("Game:Frame").hover();
    assert.match(await text(flames, ".readout"), /Game:Hud/);
    assert.equal(await frame("Game:Physics").count(), 0);

    for (const key of ["Escape", ...Array(4).fill("ArrowDown"), "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    assert.equal(await widthOf("Game:Pathfind"), whole);

    await press(flames, "Reset zoom");
    await flames.getByRole("searchbox").fill("game:p");
    assert.equal(await flames.locator(".match").count(), 2);
    const found = await text(flames, ".found");
    assertShows(found, costOf("Game:Physics ()") + costOf("Game:Pathfind ()"));
  }));

test("a search, and the view from the bottom up, give what the folded stacks add up to", () =>
  withPage(tour, async (page) => {
    const lines = mlpd("export", "folded", "--alloc", "-o", "-", tour).split("\n");
    const sum = (pattern) =>
      lines.reduce((all, line) => all + (pattern.test(line) && Number(line.split(" ").at(-1))), 0);
    const flames = page.locator("#allocated");
    const { bytes, classes } = json("alloc", tour);
    assertShows(await text(flames, ".readout"), bytes);
    await press(flames, "Bottom up");
    await flames.getByRole("application").press("ArrowDown");
    assert.equal(await text(flames, ".readout code"), classes[0].name);
    assertShows(await text(flames, ".readout"), classes[0].bytes);
    await flames.getByRole("searchbox").fill("Tour:");
    assertShows(await text(flames, ".found"), sum(/tour(:|[./]<)/i));
  }));

test("Next and Previous show matches that are too narrow to draw", () =>
  withPage(made("stacks"), async (page) => {
    const flames = page.locator("#allocated");
    await flames.getByRole("searchbox").fill("rare");
    assert.equal(await flames.locator(".match").count(), 0);
    assert.equal(await flames.locator(".narrow.leads").count(), 1);
    await press(flames, "Next");
    assert.equal(await text(flames, ".match.chosen"), "Rare");

    await flames.getByRole("searchbox").fill("thing");
    assert.match(await text(flames, ".found"), /13\.0 MB, 100\.0%, in 4 places/);
    for (const [name, shown] of [
      ["Next", "1: 10.0 MB"],
      ["Next", "2: 2.0 MB"],
      ["Previous", "1: 10.0 MB"],
      ["Previous", "4: 1.0 kB"],
    ]) {
      await press(flames, name);
      assert.equal((await text(flames, ".readout")).split(",")[0], `Match ${shown}`);
      assert.equal(await text(flames, ".chosen"), "Thing");
    }
  }));

test("cut stacks have a marked parent, and a frame's callers can be shown", () =>
  withPage(made("stacks"), async (page) => {
    const flames = page.locator("#allocated");
    const rows = await rowsOf(flames);
    assert.match(rows[1].join("|"), /^Main\|\[callers unknown.*\]$/);
    assert.deepEqual(rows[2], ["Thing", "Left", "Right"]);
    await flames.locator(".frame", { hasText: "Deep" }).first().click();
    await press(flames, "Who calls this?");
    const callers = [["all"], ["Deep"], ["Deep"], ["Left", "Right"]];
    assert.deepEqual((await rowsOf(flames)).slice(0, 4), callers);
    assert.match(await text(flames, ".found"), /at least 3\.0 MB/);
  }));
