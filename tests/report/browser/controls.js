// Checks of the address, the keyboard and accessibility, for html.js.
import assert from "node:assert/strict";
import axe from "axe-core";
import { selectedId, texts } from "./support.js";

const filters = async (page) => [
  await page.inputValue("#file"),
  ...(await texts(page, "#mutator :checked")),
  ...(await page.locator("[aria-pressed=false]").evaluateAll((all) => all.map((e) => e.value))),
];
const hasFocus = (page, selector) =>
  page.evaluate((selector) => document.activeElement.matches(selector), selector);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, selector) {
  for (let count = 0; !(await hasFocus(page, selector)); count++) {
    assert.ok(count < 100, `Tab does not reach ${selector}`);
    await press(page, "Tab");
  }
}

export const controlChecks = {
  async "filters outlast a reload and a click on a mark"(page, open) {
    await open("report.html", "#file=windows.rkt");
    await page.click("#statuses [value=timeout]");
    await page.click("#statuses [value=pruned]");
    const chosen = ["windows.rkt", "all mutators", "timeout", "compile-error"];
    await page.reload();
    assert.deepEqual(await filters(page), chosen);
    await page.click(".marks .survived");
    await page.waitForSelector(".verdict");
    chosen[1] = await page.textContent(".mutator b");
    await page.selectOption("#mutator", { label: chosen[1] });
    const id = await selectedId(page);
    await page.reload();
    assert.deepEqual([await selectedId(page), await filters(page)], [id, chosen]);
  },

  async "a mutator that was chosen in the overview does not stick"(page, open) {
    await open("report.html");
    for (const next of ['[href="#file=windows.rkt"]', "[data-view=source]", ".mutant-row"]) {
      await page.click('[href^="#mutator="]');
      await page.waitForSelector("#source");
      assert.notEqual((await filters(page))[1], "all mutators");
      await page.goBack();
      await page.click(next);
      await page.waitForSelector("#source");
      assert.equal((await filters(page))[1], "all mutators");
      await page.click("[data-view=overview]");
    }
  },

  async "a link to what the report lacks says so"(page, open) {
    for (const [hash, words] of [
      ["#m0123456789abcdef", /no mutant m0123456789abcdef/],
      ["#file=%3Ci%3E.rkt", /no file <i>.rkt/],
      ["#mutator=other", /no mutant of other/],
      ["#matrix", /no kill matrix/],
    ]) {
      await open("list.html", hash);
      assert.match(await page.getByRole("alert").textContent(), words);
    }
    await press(page, "n");
    assert.ok(await page.isHidden("#notice"));
  },

  async "after Esc, n goes on from the mutant that was closed"(page, open) {
    await open("lecture.html");
    await press(page, "n", "n", "Escape");
    assert.equal(await page.textContent("#position"), "12 shown");
    await press(page, "n");
    assert.equal(await page.textContent("#position"), "3 of 12 shown");
  },

  async "Tab reaches every control of every view"(page, open) {
    for (const [hash, keys] of [
      ["#overview", []],
      ["#file=zero.rkt", ["n"]],
      ["#matrix", []],
    ]) {
      await open("gated.html", hash);
      await press(page, ...keys);
      const count = await page.evaluate(() => {
        const all = document.querySelectorAll("a, button, input, select, summary, .frame");
        window.left = new Set([...all].filter((control) => control.checkVisibility()));
        addEventListener("focusin", ({ target }) => left.delete(target));
        return left.size;
      });
      assert.ok(count > 10);
      await press(page, ...Array(count + 5).fill("Tab"));
      assert.deepEqual(await page.evaluate(() => [...left].map((each) => each.outerHTML)), []);
    }
  },

  async "the keyboard works the overview and the source, and keeps its place"(page, open) {
    await open("hard.html");
    await tabTo(page, ".more");
    await press(page, "Enter");
    assert.ok(await hasFocus(page, "tr:nth-child(16)"));
    await open("gated.html");
    await tabTo(page, "th button");
    await press(page, "Enter", "Enter");
    await tabTo(page, "td a");
    await press(page, "Enter");
    await page.waitForSelector("#source:focus");
    await tabTo(page, "#statuses button");
    await press(page, "Space");
    assert.deepEqual((await filters(page)).slice(0, 3), ["zero.rkt", "all mutators", "killed"]);
    await tabTo(page, ".marks a");
    await press(page, "Enter");
    await page.waitForSelector(".mark.selected:focus");
    await press(page, "j");
    assert.ok(await hasFocus(page, ".mark.selected:nth-child(2)"));
  },

  async "the keyboard reads the matrix, and opens a mutant from it"(page, open) {
    await open("gated.html", "#matrix");
    await tabTo(page, "[name=tests]");
    await page.keyboard.type("test");
    await tabTo(page, ".frame");
    await press(page, "ArrowDown", "ArrowDown", "End");
    const caption = await page.textContent(".caption");
    assert.match(caption, /case<\/i> 2 does not kill #1 < → > \(zero.rkt/);
    await press(page, "Enter");
    assert.equal(await page.textContent(".place"), "#1 zero.rkt:2:22 in inner");
    await page.goBack();
    assert.equal(await page.inputValue("[name=tests]"), "test");
  },

  async "axe finds no fault in any view, light or dark"(page, open) {
    for (const [name, hash, keys] of [
      ["gated.html", "#unknown", []],
      ["gated.html", "#matrix", []],
      ["report.html", "#source", []],
      ["report.html", "#file=windows.rkt", ["n"]],
      ["hard.html", "#source", ["n", "h"]],
    ]) {
      await open(name, hash);
      await press(page, ...keys);
      await page.evaluate(axe.source);
      for (const options of [{}, { runOnly: ["color-contrast"] }]) {
        const faults = await page.evaluate(async (options) => {
          const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
          return violations.map(
            ({ id, nodes }) => `${id}: ${nodes[0].failureSummary} ${nodes[0].html}`,
          );
        }, options);
        assert.deepEqual(faults, []);
        await press(page, "t");
      }
    }
  },
};
