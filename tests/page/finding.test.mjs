// Finding things: the findings and their links, the search, and tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInSight, assertShows, column, json, made, mlpd, part } from "./support.mjs";
import { press, recorded, text, withPage } from "./support.mjs";

const tour = recorded("logs/tour-v17");
const phone = { width: 400, height: 700 };

test("the findings are the command's, their links lead to them, and all fits a phone", async () => {
  const checks = {
    Timeline: async (page) => assert.ok(await page.locator(".cursor").isVisible()),
    "Flame graph": async (page) => assert.ok(await page.locator(":focus .match").count()),
    Tree: async (page) => assert.ok(await page.locator(":focus .current mark").count()),
  };
  const followed = new Set();
  const logs = ["cases/web-heap", "cases/game-samples", "cases/slow-suspend", "logs/v01"];
  for (const log of logs.map(recorded)) {
    const { findings, unanswered } = json("report", log);
    const look = async (page) => {
      assert.deepEqual(
        await page.locator("#findings .finding").allTextContents(),
        findings.map((finding) => finding.text),
      );
      assert.ok(
        mlpd("report", log)
          .replace(/\s+/g, " ")
          .includes(await text(page, ".spent")),
      );
      assert.equal(await page.locator(".absent dd").count(), unanswered.length);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
      for (const link of await page.locator(".ways a").all()) {
        const label = await link.textContent();
        await link.press("Enter");
        await assertInSight(page.locator(":focus"));
        if (label in checks) await checks[label](page);
        else assert.equal(await page.locator(":focus").getAttribute("aria-label"), label);
        followed.add(label);
      }
    };
    await withPage(log, look, phone);
  }
  for (const label of Object.keys(checks)) assert.ok(followed.has(label), `no link to ${label}`);
});

test("tables have the figures of the JSON, and sort and filter", () =>
  withPage(tour, async (page) => {
    const { classes } = json("alloc", tour);
    const table = part(page, "alloc", "By class");
    await table.getByRole("button", { name: /^Show \d/ }).click();
    const names = classes.map(({ name }) => name);
    const isCompilers = (name) => /[./]<|^</.test(name);
    (await column(table, 4)).forEach(
      (shown, row) => isCompilers(names[row]) || assert.equal(shown, names[row]),
    );
    (await column(table, 1)).forEach((shown, row) => assertShows(shown, classes[row].bytes));

    const counts = classes.map(({ count }) => count);
    await press(table, "Count");
    assertShows((await column(table, 3))[0], Math.max(...counts));
    await press(table, "Count");
    assertShows((await column(table, 3))[0], Math.min(...counts));

    await table.getByRole("searchbox").fill("system.STRING");
    const strings = names.filter((name) => name.includes("System.String"));
    assert.deepEqual((await column(table, 4)).sort(), strings.sort());
  }));

test("counters sort by value, and a filter stays in its place above the rows", () =>
  withPage(tour, async (page) => {
    const table = page.locator("#counters .table");
    const filter = table.getByRole("searchbox");
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await press(table, "Last");
    await table.getByRole("button", { name: /^Show \d/ }).click();
    const times = (await column(table, 1)).filter((shown) => / [num]s$/.test(shown));
    const values = times.map((shown) => parseFloat(shown) * { n: 1, u: 1e3, m: 1e6 }[shown.at(-2)]);
    assert.ok(new Set(times.map((shown) => shown.at(-2))).size > 1);
    assert.deepEqual(
      values,
      values.toSorted((a, b) => b - a),
    );

    await filter.click();
    const place = await filter.boundingBox();
    await filter.pressSequentially("set working");
    assert.deepEqual(await filter.boundingBox(), place);
    assert.deepEqual(await column(table, 5), ["Working Set"]);
    assert.ok((await table.locator("tbody tr").boundingBox()).y > place.y);
  }));

test("a table has all its rows, or else says how to get the rest", async () => {
  await withPage(recorded("cases/web-heap"), async (page) => {
    const rows = await page.locator("#jit .table [role=status]").allTextContents();
    assert.ok(
      rows.some((shown) => parseInt(shown.replace(",", "")) > 7000),
      rows.join(),
    );
    assert.equal(await page.getByText("not on this page").count(), 0);
  });
  await withPage(made("wide"), async (page) => {
    const table = part(page, "cpu", "By self cost");
    assert.match(await text(table, ".table .note"), /not on this page.*mlpd cpu --top 3000$/);
    assert.match(await text(page, "#calls figcaption"), /cheapest stacks.*mlpd cpu --stacks/);
    assertShows(await text(page, "#calls .readout"), (3000 * 3001) / 2);
  });
});

test("on a phone, a site has the width of the page", () =>
  withPage(
    tour,
    async (page) => {
      const { x, width } = await part(page, "alloc", "By site")
        .locator("td.n")
        .nth(1)
        .boundingBox();
      assert.ok(width > 350 && x + width <= 400, `${width} pixels at ${x}`);
    },
    phone,
  ));

test("the search takes each spelling that is printed, or several words", () =>
  withPage(recorded("cases/blazor"), async (page) => {
    const runtime = /Microsoft\.AspNetCore\..*\.DefaultWebAssemblyJSRuntime/;
    const reference = /^(.*: )?Microsoft\.JSInterop\.DotNetObjectReference<.*Chart>$/;
    for (const [query, name] of Object.entries({
      "static DefaultWebAssemblyJSRuntime": runtime,
      "static Microsoft.AspNetCore.Compon…s.DefaultWebAssemblyJSRuntime": runtime,
      "jsruntime defaultweb": runtime,
      "DotNetObjectReference<Chart> x120": reference,
      "static System.Buffers.ArrayPool<…>": /System\.Buffers\.ArrayPool</,
    })) {
      await page.getByRole("searchbox", { name: "Search the page" }).fill(query);
      assert.match(await text(page, "#tree .current mark"), name, query);
      assert.ok(await text(page, 'nav a[href="#at=heap"] .count'), query);
    }
  }));

test("the page's search reaches flame graphs and tables, and Enter goes to its matches", () =>
  withPage(recorded("cases/game-samples"), async (page) => {
    const search = page.getByRole("searchbox", { name: "Search the page" });
    await search.fill("83.0% from Shop.Game:Pathfind (System.Int32) [+]");
    assert.equal(await text(page, "#running .match"), "Game:Pathfind ()");
    assert.deepEqual(await column(part(page, "cpu", "By self cost"), 5), ["Game:Pathfind ()"]);
    await search.press("Enter");
    await assertInSight(page.locator("#running .match"));
  }));

test("a name that a compiler made is found as it is drawn, and as JSON has it", () =>
  withPage(recorded("cases/starved"), async (page) => {
    for (const query of ["async Db:QueryAsync", "Db/<QueryAsync>c__async0:MoveNext ()"]) {
      await page.locator("#running input").fill(query);
      await press(page.locator("#running"), "Bottom up");
      await page.locator("#running .frames").press("n");
      assert.match(await text(page, "#running .readout code"), /Db:QueryAsync/, query);
    }
  }));
