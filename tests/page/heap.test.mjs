// The heap's tree, and the cards of its trend.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInSight, assertShows, json, pageOf, press, recorded } from "./support.mjs";
import { text, withPage } from "./support.mjs";

const web = recorded("cases/web-heap");
const leaks = recorded("cases/leaks");

async function assertRowIs(row, name, bytes) {
  const shown = await text(row, "code");
  assert.ok(shown === name || shown.endsWith(`: ${name}`), `"${shown}" is not ${name}`);
  assertShows(await row.locator("span").first().textContent(), bytes);
}

test("the tree has the sizes of the JSON, and opens by mouse and by keyboard", () =>
  withPage(web, async (page) => {
    const { owners } = json("heap", web);
    const level = (number) => page.locator(`[role=treeitem][aria-level="${number}"]`);
    await press(page, "Close all");
    assert.equal(await level(2).count(), 0);
    for (const [row, { name, retained }] of owners.slice(0, 10).entries())
      await assertRowIs(level(1).nth(row), name, retained);

    await level(1).first().click();
    for (const [depth, link] of owners[0].chain.slice(0, 3).entries()) {
      await page.keyboard.press("ArrowRight");
      const row = page.locator(":focus");
      await assertRowIs(row, link.class, link.retained);
      assert.equal(await row.getAttribute("aria-level"), String(depth + 2));
      if ((await row.getAttribute("aria-expanded")) === "false") await row.press("ArrowRight");
    }
    for (const key of ["Home", "ArrowLeft", "End", "Enter"]) await page.keyboard.press(key);
    assert.equal(await level(2).count(), 0);
    await assertRowIs(level(1).nth(10), owners[10].name, owners[10].retained);
  }));

test("every class is in the tree, and the way to one stays open when its search is cleared", () =>
  withPage(web, async (page) => {
    const { classes } = json("heap", web);
    const { heaps } = JSON.parse(await text(page, "#data"));
    const shown = new Set(heaps[0].tree.names.map((name) => name.split(": ").at(-1)));
    const plain = classes.map(({ name }) => name).filter((name) => !/[.:/]<|^</.test(name));
    assert.ok(plain.length > 500);
    assert.deepEqual(
      plain.filter((name) => !shown.has(name)),
      [],
    );

    const search = page.locator("#tree input");
    await search.fill(plain.at(-1));
    const found = await text(page, "#tree .current code");
    assert.ok(found.includes(plain.at(-1)));
    await search.fill(plain.at(-1).slice(0, 3));
    await search.fill("");
    assert.equal(await text(page, "#tree .current code"), found);

    await search.fill("System.String");
    for (let step = 0; step < 7; step++) await search.press("Enter");
    assert.match(await text(page, "#tree .found"), /^Match 8 of/);
    await assertInSight(page.locator("#tree .current"));
    await search.fill("Nonesuch");
    assert.match(await text(page, "#tree .found"), /No match in shot 2.*mlpd why/);
  }));

test("the first, the peak and the last shot can be chosen, and a passing peak comes first", () =>
  withPage(recorded("cases/weak-table"), async (page) => {
    const largest = page.locator("[role=treeitem]").first();
    const shots = page.locator("#tree .shots button");
    assert.match(await text(page, "#tree [aria-pressed=true]"), /^Shot 2 \(peak\)/);
    assert.match(await largest.textContent(), /^4\.0 MB.*static Registry$/);
    await shots.filter({ hasText: "first" }).click();
    assert.match(await largest.textContent(), /^2\.0 MB.*static Registry$/);
    await shots.filter({ hasText: "last" }).click();
    assert.doesNotMatch(await largest.textContent(), /MB/);
  }));

test("a leak's finding and its card lead to its field in the tree, or else to its class", () => {
  const named = pageOf("--assemblies", "tests/cases/assemblies", leaks);
  return withPage(named, async (page) => {
    const finding = (words) => page.locator("#findings li", { hasText: words }).getByText("Tree");
    const assertLeads = async (link, name) => {
      await link.click();
      assert.match(await text(page, "#tree .current mark"), name);
      await assertInSight(page.locator("#tree .current"));
    };
    await assertLeads(finding("Services.etags"), /^Services\.etags: .*Dictionary/);
    await assertLeads(finding("Widget"), /\bWidget$/);
    await page.locator("#cards input[type=search]").fill("etags");
    await assertLeads(page.locator(".card a"), /^Services\.etags: /);
  });
});

test("cards have the sizes and counts of the JSON, and only what grew has one", () =>
  withPage(leaks, async (page) => {
    const { classes, shots } = json("heap", "--trend", leaks);
    const { bytes, counts } = classes.find(({ name }) => name === "Session");
    for (const card of await page.locator(".card").all())
      assert.match(await card.locator("b").first().textContent(), /^\+[1-9]/);
    const card = page.locator(".card", { has: page.getByText("Session", { exact: true }) });
    await page.locator(".trend input[type=search]").fill("session");
    await page.getByRole("slider").press("Home");
    for (const shot of bytes.keys()) {
      const [size, , count, more] = await card.locator(".values > *").allTextContents();
      assertShows(size, bytes[shot]);
      assertShows(count, counts[shot]);
      assertShows(more || "0", counts[shot] - counts[0]);
      const across = parseFloat((await card.locator(".dot").getAttribute("d")).slice(1));
      const since = ({ time }) => time - shots[0].time;
      assert.ok(Math.abs(across - since(shots[shot]) / since(shots.at(-1))) < 1e-6);
      await page.keyboard.press("ArrowRight");
    }
  }));
