// What a reader of a sent page gets: the view that was chosen, and names that are only text.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertInSight, drag, made, part, press, recorded, scratch } from "./support.mjs";
import { text, withPage } from "./support.mjs";

const tour = recorded("logs/tour-v17");

/** All that the page shows, with what is typed in it. */
const viewOf = (page) =>
  page.evaluate(() => [
    document.querySelector("main")?.innerText,
    ...[...document.querySelectorAll("input")].map((input) => input.value),
  ]);

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save view")]);
  await download.saveAs(scratch("copy.html"));
  return pathToFileURL(scratch("copy.html")).href;
}

async function assertPolicyHolds(page, faults) {
  const parse = () => void new DOMParser().parseFromString("<b>", "text/html");
  await assert.rejects(page.evaluate(parse), /TrustedHTML/);
  await page.evaluate(() => document.body.setAttribute("style", "display: none"));
  assert.ok(await page.locator("h1").isVisible());
  assert.match(faults.splice(0).join(), /Content Security Policy/);
}

test("Back undoes each step, and a reload and a saved copy keep them all", () =>
  withPage(tour, async (page) => {
    const table = part(page, "alloc", "By class");
    const steps = [
      () => drag(page, 1e8, 9e8),
      () => page.locator("#allocated .frame").nth(2).click(),
      () => page.locator("#running").getByRole("searchbox").pressSequentially("spin"),
      () => press(table, "Count"),
      () => table.getByRole("searchbox").fill("string"),
      () => page.locator("#tree .shots [aria-pressed=false]").first().click(),
      () => page.locator("#tree [aria-expanded=false]").first().click(),
    ];
    const views = [await viewOf(page)];
    for (const step of steps) {
      await step();
      await page.mouse.move(0, 0);
      views.push(await viewOf(page));
      assert.notDeepEqual(views.at(-1), views.at(-2));
    }
    await page.reload();
    assert.deepEqual(await viewOf(page), views.at(-1));

    await page.locator("#tree").evaluate((tree) => tree.scrollIntoView());
    await withPage(await save(page), async (copy, faults) => {
      assert.deepEqual(await viewOf(copy), views.at(-1));
      await assertInSight(copy.locator("#tree"));
      await assertPolicyHolds(copy, faults);
    });
    for (const view of views.slice(0, -1).reverse()) {
      await page.goBack();
      assert.deepEqual(await viewOf(page), view);
    }
  }));

test("a page that the browser saved is drawn once, on its view", () =>
  withPage(recorded("cases/game-samples"), async (page) => {
    await press(page, "Zoom in");
    writeFileSync(scratch("saved.html"), await page.content());
    await withPage(pathToFileURL(scratch("saved.html")).href, async (saved, faults) => {
      assert.equal(await saved.locator("main").count(), 1);
      assert.deepEqual(await viewOf(saved), await viewOf(page));
      // The policy refuses the styles of what was drawn before.
      assert.ok(faults.splice(0).every((fault) => /inline style/.test(fault)));
    });
  }));

test("an address with nonsense in it still gives a page", () =>
  withPage(tour, async (page) => {
    const keys = [
      "from",
      "to",
      "cursor",
      "at",
      "running.zoom",
      "tree.open",
      "tree.match",
      "tree.shot",
    ];
    keys.push("cards.shot", "gc-2.sort", "jit-3.rows", "find");
    for (const value of ["", "-1", "1e99", "99999-3.x", "%"]) {
      await page.goto(
        `${page.url().split("#")[0]}#${keys.map((key) => `${key}=${value}`).join("&")}`,
      );
      assert.doesNotMatch((await viewOf(page))[0], /NaN|undefined/);
    }
  }));

test("markup in names and in the view is only text, in a saved copy too", () =>
  withPage(made("<img src=x>"), async (page, faults) => {
    const { markup } = process.env;
    const check = async (shown) => {
      assert.equal(await text(shown, "h1"), "<img src=x>.mlpd");
      for (const [place, kind] of [
        ["#threads td", "thread"],
        ["#alloc td", "class"],
        ["#alloc .frame", "class"],
        ["#cpu td", "method"],
        ["#cpu .frame", "method"],
        ["#slowest td", "method"],
      ])
        assert.ok((await shown.locator(place).allTextContents()).includes(kind + markup), place);
      assert.equal(await shown.locator("img").count(), 0);
      assert.equal(await shown.locator("script").count(), 2);
      assert.equal(await text(shown, "#calls .found"), "Matches: 60 ns, 60.0%, in 1 place");
    };
    await page.locator("#calls input").fill(`">${markup}`);
    await check(page);
    await withPage(await save(page), check);
    assert.ok(!readFileSync(scratch("copy.html"), "utf8").includes("<img"));
    await assertPolicyHolds(page, faults);
  }));
