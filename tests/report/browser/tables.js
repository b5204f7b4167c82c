// Checks of the overview's tables and of the kill matrix, for html.js.
import assert from "node:assert/strict";
import { texts } from "./support.js";

const card = (title) => `.card:has(h2:text-is("${title}"))`;
const column = (page, title, number) => texts(page, `${card(title)} td:nth-child(${number})`);
const figures = async (page, title, number) =>
  (await column(page, title, number)).map((text) => parseFloat(text.replace(",", "")));
const descending = (numbers) => numbers.toSorted((a, b) => b - a);

export const tableChecks = {
  async "the gaps lead, and a file at 0% comes first among the files"(page, open) {
    await open("gated.html");
    assert.deepEqual((await texts(page, "#overview h2")).slice(0, 4), [
      "New gaps, the most valuable first",
      "By file",
      "By function",
      "By mutator",
    ]);
    const files = await column(page, "By file", 1);
    assert.deepEqual([files[0], files.at(-1)], ["zero.rkt", "empty.rkt"]);
  },

  async "each function has a score, and leads to its first undetected mutant"(page, open) {
    await open("gated.html");
    const row = `${card("By function")} tr:has-text("inner")`;
    assert.deepEqual(await texts(page, `${row} td`), ["inner zero.rkt:2", "", "2", "2", "0.0%"]);
    await page.click(`${row} a`);
    assert.equal(await page.textContent(".place"), "#0 zero.rkt:2:22 in inner");
  },

  async "a heading sorts its table, and a reload or the tab keeps the order"(page, open) {
    await open("gated.html");
    const before = await figures(page, "By file", 3);
    assert.notDeepEqual(before, descending(before));
    await page.click(`${card("By file")} button:text-is("scored")`);
    await page.reload();
    await page.click("[data-view=source]");
    await page.click("[data-view=overview]");
    await page.waitForSelector("#overview");
    assert.deepEqual(await figures(page, "By file", 3), descending(before));
    await page.click(`${card("By file")} [aria-sort=descending] button`);
    assert.deepEqual(await figures(page, "By file", 3), descending(before).reverse());
  },

  async "600 tests are filtered and sorted, in the picture and the table alike"(page, open) {
    const title = "What each test adds";
    await open("large.html", "#matrix");
    await page.locator("[name=tests]").pressSequentially("B-test 59");
    assert.match(await page.textContent("#matrix [role=status]"), /^11 tests in rows/);
    await page.selectOption("[name=sort]", "-kills");
    await page.reload();
    const [names, kills] = [await column(page, title, 1), await figures(page, title, 2)];
    assert.ok(names.length === 11 && names.every((name) => /^b-test.*59/.test(name)), names);
    assert.deepEqual(kills, descending(kills));
    const rows = await page.locator(".names [title]").evaluateAll((all) => all.map((e) => e.title));
    assert.deepEqual(rows, names);
    await page.hover("canvas", { position: { x: 100, y: 50 + 22 * 3 + 5 } });
    assert.ok((await page.textContent(".caption")).startsWith(`${names[3]} `));
  },

  async "the matrix can show one file's mutants, or no test"(page, open) {
    await open("gated.html", "#matrix&of=zero.rkt&tests=nothing");
    const size = await page.textContent("#matrix [role=status]");
    assert.equal(size, "0 tests in rows, 2 mutants in columns.");
    await page.press(".frame", "ArrowDown");
    assert.match(await page.textContent(".caption"), /^#0 < → <= .*: survived/);
  },

  async "only a finished matrix says what a test adds"(page, open) {
    const claims = /of its own|of their own|small set|ubsuming/;
    await open("report.html", "#matrix");
    assert.match(await page.textContent("#matrix"), /The run is unfinished/);
    assert.doesNotMatch(await page.textContent("#matrix"), claims);
    await open("gated.html", "#matrix");
    assert.match(await page.textContent("#matrix"), claims);
  },

  async "a test is said to reach only a survivor, on which all tests have run"(page, open) {
    await open("gated.html", "#matrix");
    const reaching = await page.locator(".frame").evaluate((frame) => {
      const press = (key) => frame.dispatchEvent(new KeyboardEvent("keydown", { key }));
      const found = [];
      for (let row = 0; row < 6; row++, press("ArrowDown"), press("Home"))
        for (let column = 0; column < 60; column++, press("ArrowRight"))
          if (document.querySelector(".caption").textContent.includes("reaches"))
            found.push(press("Enter") && location.hash.slice(1));
      const { files } = JSON.parse(document.getElementById("data").textContent);
      const mutants = files.flatMap((file) => file.mutants);
      return found.map((id) => mutants.find((mutant) => mutant.id === id).status);
    });
    assert.deepEqual(new Set(reaching), new Set(["survived"]));
  },
};
