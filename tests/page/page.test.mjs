import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShows,
  column,
  json,
  made,
  mlpd,
  part,
  recorded,
  settle,
  withPage,
} from "./support.mjs";

const churn = recorded("logs/churn-v17");
const game = recorded("cases/game-samples");
const server = recorded("logs/server-v17");
const web = recorded("cases/web-heap");
const tour = recorded("logs/tour-v17");

test("the findings are the command's, each links to its section, and all fits a phone", async () => {
  const logs = [
    "cases/web-heap",
    "cases/game-samples",
    "logs/plain-v17",
    "logs/tour-v17",
    "logs/v01",
  ];
  const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
  for (const log of logs.map(recorded)) {
    const { findings, unanswered } = json("report", log);
    const look = async (page) => {
      const shown = await page.locator("#findings .finding").allTextContents();
      assert.deepEqual(
        shown,
        findings.map(({ text }) => text),
      );
      assert.equal(await page.locator("dd.absent").count(), unanswered.length);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      for (const { command } of findings) {
        await page
          .locator(`#findings a[href="#${command.replace(/\W+/g, "-")}"]`)
          .first()
          .press("Enter");
        assert.equal(await page.locator(":target h2 code").textContent(), `mlpd ${command}`);
      }
    };
    await withPage(log, look, phone);
  }
});

test("tables have the figures of the JSON, and sort and filter", () =>
  withPage(tour, async (page) => {
    const { classes } = json("alloc", tour);
    const table = part(page, "alloc", "By class");
    await table.getByRole("button", { name: /^Show \d/ }).click();
    assert.deepEqual(
      await column(table, 4),
      classes.map(({ name }) => name),
    );
    (await column(table, 1)).forEach((text, row) => assertShows(text, classes[row].bytes));

    const counts = classes.map(({ count }) => count);
    await table.getByRole("button", { name: "Count" }).press("Enter");
    assertShows((await column(table, 3))[0], Math.max(...counts));
    await table.getByRole("button", { name: "Count" }).press("Enter");
    assertShows((await column(table, 3))[0], Math.min(...counts));

    await table.getByRole("searchbox").fill("system.STRING");
    const strings = classes
      .map(({ name }) => name)
      .filter((name) => name.includes("System.String"));
    assert.deepEqual((await column(table, 4)).sort(), strings.sort());
  }));

test("the timeline shows values, and zooms by mouse and by keyboard", () =>
  withPage(churn, async (page) => {
    const { begin, end, pauses, summary } = json("gc", churn);
    const worst = pauses.find((pause) => pause.end - pause.begin === summary.gc.max);
    const plot = page.getByRole("application", { name: "Timeline" });
    const range = async () => (await page.locator(".range").textContent()).split(" to ");
    const pauseShown = () => page.locator(".legend:has(.pause) b").textContent();
    const axis = await page
      .locator("svg .grid")
      .first()
      .evaluate((line) => line.getBoundingClientRect().toJSON());
    const moveTo = (share) => page.mouse.move(axis.x + share * axis.width, axis.y - 20);

    await moveTo((worst.begin + summary.gc.max / 2 - begin) / (end - begin));
    assertShows(await pauseShown(), summary.gc.max);

    await moveTo(0.25);
    await page.mouse.down();
    await moveTo(0.5);
    await page.mouse.up();
    const [from, to] = (await range()).map((text) => (parseFloat(text) * 1e9) / (end - begin));
    assert.ok(Math.abs(from - 0.25) < 0.002 && Math.abs(to - 0.5) < 0.002, `${from} to ${to}`);
    await plot.press("Escape");
    assertShows((await range())[1], end - begin);

    await page.mouse.move(0, 0);
    await page.reload();
    await settle(page);
    for (const pause of pauses.slice(0, 3)) {
      await plot.press("n");
      assertShows(await pauseShown(), pause.end - pause.begin);
    }
    await plot.press("+");
    assertShows((await range())[1], (end - begin) / 2);
  }));

test("of too many pauses the longest are kept, and the page says so", () =>
  withPage(made("pauses"), async (page) => {
    assert.match(await page.locator(".timeline figcaption").textContent(), /merged/);
    assert.ok((await page.locator("svg text").allTextContents()).includes("8 ms"));
  }));

test("a flame graph has the costs of the JSON, and zooms and searches", () =>
  withPage(game, async (page) => {
    const { total, methods } = json("cpu", game);
    const costOf = (wanted) => methods.find(({ name }) => name === wanted).total;
    const flames = page.locator("#cpu .flames");
    const frame = (name) => flames.locator(".frame", { hasText: name });
    const widthOf = async (name) => (await frame(name).boundingBox()).width + 1;
    const readout = () => flames.locator(".readout").textContent();
    const whole = await widthOf(/^all$/);

    assertShows(await readout(), total);
    assert.equal(
      Math.round(((await widthOf("Game:Physics")) / whole) * total),
      costOf("Game:Physics ()"),
    );
    await frame("Game:Hud").click();
    assertShows(await readout(), costOf("Game:Hud (int)"));
    assert.equal(await widthOf("Game:Hud"), whole);
    assert.equal(await frame("Game:Physics").count(), 0);

    await page.mouse.move(0, 0);
    for (const key of ["Escape", ...Array(4).fill("ArrowDown"), "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    assert.equal(await widthOf("Game:Pathfind"), whole);

    await flames.getByRole("button", { name: "Reset zoom" }).click();
    await flames.getByRole("searchbox").fill("game:p");
    assert.equal(await flames.locator(".match").count(), 2);
    const found = await flames.locator(".found").textContent();
    assertShows(found, costOf("Game:Physics ()") + costOf("Game:Pathfind ()"));
  }));

test("a search of allocations gives what the folded stacks add up to", () =>
  withPage(tour, async (page) => {
    const lines = mlpd("export", "folded", "--alloc", "-o", "-", tour).split("\n");
    const costs = lines.filter((line) => /tour:/i.test(line)).map((line) => line.split(" ").at(-1));
    assertShows(await page.locator("#alloc .readout").textContent(), json("alloc", tour).bytes);
    await page.locator("#alloc .flames input").fill("Tour:");
    const found = await page.locator("#alloc .found").textContent();
    assertShows(
      found,
      costs.reduce((sum, cost) => sum + Number(cost), 0),
    );
  }));

test("markup in names is shown as it is", () =>
  withPage(made("<img src=x>"), async (page) => {
    const { markup } = process.env;
    assert.equal(await page.locator("h1").textContent(), "<img src=x>.mlpd");
    for (const [place, kind] of [
      ["#threads td", "thread"],
      ["#alloc td", "class"],
      ["#alloc .frame", "class"],
      ["#cpu td", "method"],
      ["#cpu .frame", "method"],
    ])
      assert.ok((await page.locator(place).allTextContents()).includes(kind + markup), place);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 2);

    await page.locator("#cpu .flames input").fill("</script>");
    assert.equal(await page.locator("#cpu .found").textContent(), "Matches: 60 ns, 60.0%");
  }));

test("the policy refuses markup and a style that are not the page's own", () =>
  withPage(game, async (page, faults) => {
    const parse = () => void new DOMParser().parseFromString("<b>", "text/html");
    await assert.rejects(page.evaluate(parse), /TrustedHTML/);
    await page.evaluate(() => document.body.setAttribute("style", "display: none"));
    assert.ok(await page.locator("h1").isVisible());
    assert.match(faults.splice(0).join(), /Content Security Policy/);
  }));

test("the heap's tree has the sizes of the JSON, and opens by mouse and by keyboard", () =>
  withPage(web, async (page) => {
    const { owners } = json("heap", web);
    const level = (number) => page.locator(`[role=treeitem][aria-level="${number}"]`);
    const assertIs = async (row, name, bytes) => {
      assert.equal(await row.locator("code").textContent(), name);
      assertShows(await row.locator("span").first().textContent(), bytes);
    };
    await page.getByRole("button", { name: "Close all" }).click();
    assert.equal(await level(2).count(), 0);
    for (const [row, { name, retained }] of owners.slice(0, 10).entries())
      await assertIs(level(1).nth(row), name, retained);

    await level(1).first().click();
    for (const [depth, link] of owners[0].chain.entries()) {
      await page.keyboard.press("ArrowRight");
      await assertIs(page.locator(":focus"), link.class, link.retained);
      assert.equal(await page.locator(":focus").getAttribute("aria-level"), String(depth + 2));
      await page.keyboard.press("ArrowRight");
    }
    for (const key of ["Home", "ArrowLeft", "End", "Enter"]) await page.keyboard.press(key);
    assert.equal(await level(2).count(), 0);
    await assertIs(level(1).nth(10), owners[10].name, owners[10].retained);

    await page.locator(".tree input").fill("cart");
    assert.ok(
      (await page.locator(".tree mark").allTextContents()).some((name) => /Cart$/.test(name)),
    );
  }));

test("the trend has the sizes of the JSON in each shot", () =>
  withPage(server, async (page) => {
    const { bytes, counts } = json("heap", "--trend", server).classes.find(
      ({ name }) => name === "Connection",
    );
    const card = page.locator(".card", { has: page.getByText("Connection", { exact: true }) });
    await page.locator(".trend input[type=search]").fill("connection");
    await page.getByRole("slider").press("Home");
    for (const [shot, size] of bytes.entries()) {
      const [shown, count] = (await card.locator(".values span").textContent()).split(" in ");
      assertShows(shown, size);
      assertShows(count, counts[shot]);
      await page.keyboard.press("ArrowRight");
    }
  }));
