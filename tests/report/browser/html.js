// Uses the pages that ../html.c wrote as a reader would, and holds them against expected.json.
import assert from "node:assert/strict";
import { changeChecks } from "./changes.js";
import { controlChecks } from "./controls.js";
import { isUndetected, readJson, runChecks, scoreOf, selectedId, texts } from "./support.js";
import { tableChecks } from "./tables.js";

const expected = readJson("expected.json");
const linesOf = (text) => text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
const markedIds = (page) =>
  page
    .locator(".marks .mark")
    .evaluateAll((marks) => marks.map((mark) => mark.hash.slice(1, 18)).sort());
const idsOf = (mutants) => mutants.map(({ id }) => id).sort();
const squeezed = (text) => text.replace(/\s/g, "");

// Selects each mutant in turn, and notes what the page then shows.
const visitAll = (page) =>
  page.evaluate(
    (ids) =>
      ids.map((id) => {
        history.replaceState(null, "", `#${id}`);
        dispatchEvent(new Event("hashchange"));
        const all = (selector, root = document) =>
          Array.from(root.querySelectorAll(selector), (element) => element.textContent);
        return {
          status: all(".verdict strong")[0],
          lines: all(".line code"),
          changed: all(".line .changed").join(""),
          hunks: Array.from(document.querySelectorAll(".hunk"), (hunk) => [
            all(".del", hunk).join(""),
            all(".ins", hunk).join(""),
          ]),
          hasLesson: all(".lesson").length > 0,
          hasMarkup: document.querySelector("main :is(img, i, script, pre b)") !== null,
        };
      }),
    expected.slice(0, 90).map(({ id }) => id),
  );

await runChecks({
  async "the overview has the score, and a row for each file and mutator"(page, open) {
    await open("report.html");
    while ((await page.locator("td .more").count()) > 0) await page.click("td .more");
    assert.equal(await page.textContent("#score"), `${scoreOf(expected).toFixed(1)}%`);
    const labels = await texts(page, "td.label");
    for (const { path, mutator } of expected.filter(isUndetected))
      assert.ok(labels.includes(path) && labels.includes(mutator), `${path} ${mutator}`);
  },

  async "the first gap has its cause and its check as text, and so has its mutant"(page, open) {
    const check = '(check-equal? (f 1)\n  "</script><img src=x>")';
    await open("report.html");
    assert.match(await page.textContent("h1"), /^The tests have \d+ gaps, and detect/);
    assert.match(await page.textContent(".card:has(.gap) .lead"), /read its expected value/);
    assert.match(await page.textContent(".gap .cause"), /differs .* in b-test.rkt: <i>case<.i> 3,/);
    assert.deepEqual(await texts(page, ".check :is(small, code)"), ["Add to <i>t.rkt", check]);
    assert.equal(await page.locator("main :is(img, i, script)").count(), 0);
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => void (document.title = text.length);
    });
    await page.click(".check button");
    assert.equal(await page.title(), String(check.length));
    await page.click(".gap .mutant-row");
    assert.match(await page.textContent("#detail .cause"), /a stronger check is needed/);
    assert.equal(await page.textContent("#detail .check code"), check);
    assert.equal(await page.textContent("#detail .test"), "b-test.rkt: <i>case</i> 3");
  },

  async "a missed mutant's row marks its code in its line"(page, open) {
    await open("report.html");
    while ((await page.locator(".more").count()) > 0) await page.click(".more");
    for (const { id, original } of expected.filter(isUndetected))
      assert.equal(await page.textContent(`[href="#${id}"] .context b`), linesOf(original)[0]);
  },

  async "each mutant shows its source as text, its status, and a diff that gives it"(page, open) {
    await open("report.html");
    assert.ok(expected.length <= 90, "Chromium ignores more than 200 changes of address in a row");
    (await visitAll(page)).forEach((seen, i) => {
      const { status, text, mutated, original } = expected[i];
      assert.deepEqual([seen.status, seen.lines, seen.hasMarkup], [status, linesOf(text), false]);
      assert.equal(seen.hasLesson, status === "survived" || status === "pending");
      assert.ok(squeezed(seen.changed).includes(squeezed(original)), `${seen.changed} ${original}`);
      const patch = (all, [before, after]) => all.replace(squeezed(before), () => squeezed(after));
      assert.equal(seen.hunks.reduce(patch, squeezed(text)), squeezed(mutated));
    });
  },

  async "a click on a mark shows the killing tests and the commands"(page, open) {
    const { id, killers } = expected.find((each) => each.killers > 1);
    await open("report.html", "#source");
    await page.click(`.marks a[href="#${id}"]`);
    await page.waitForSelector(".verdict.killed");
    assert.equal(
      (await texts(page, ".test")).filter((name) => name.includes("<i>case")).length,
      killers,
    );
    const path = `'<img src=x onerror=alert(1)> it'\\''s.rkt'`;
    assert.deepEqual(await texts(page, ".command code"), [
      `sxmut show ${path} ${id} --diff -m all`,
      `sxmut retest ${path} ${id}`,
    ]);
    const pruned = expected.find(({ status }) => status === "pruned");
    await open("report.html", `#${pruned.id}`);
    assert.equal((await texts(page, ".command code"))[1], `sxmut retest ${path} ${pruned.id}`);
  },

  async "clicks on marked code go through the mutants there"(page, open) {
    await open("report.html", "#source");
    const seen = new Set();
    for (let i = 0; i < 2; i++) {
      await page.locator(".site").getByText("1", { exact: true }).click();
      seen.add(await selectedId(page));
    }
    assert.equal(expected.filter(({ id }) => seen.has(id)).length, 2);
  },

  async "n goes through every undetected mutant of every file, and p goes back"(page, open) {
    await open("report.html");
    const [missed, seen] = [expected.filter(isUndetected), []];
    for (const key of [...missed.map(() => "n"), "n", "p"]) {
      await page.keyboard.press(key);
      seen.push(await selectedId(page));
    }
    assert.deepEqual(seen.slice(0, -2).sort(), idsOf(missed));
    assert.deepEqual(seen.slice(-2), [seen[0], seen.at(-3)]);
  },

  async "filters choose by status and by mutator"(page, open) {
    await open("report.html", "#file=windows.rkt");
    let shown = expected.filter(
      (each) => each.path === "windows.rkt" && !/pruned|compile/.test(each.status),
    );
    assert.deepEqual(await markedIds(page), idsOf(shown));
    await page.click("#statuses [value=killed]");
    shown = shown.filter(({ status }) => status !== "killed");
    assert.deepEqual(await markedIds(page), idsOf(shown));
    const { mutator } = shown.find(isUndetected);
    await page.selectOption("#mutator", { label: mutator });
    assert.deepEqual(
      await markedIds(page),
      idsOf(shown.filter((each) => each.mutator === mutator)),
    );
  },

  async "the matrix paints a cell where a test kills, and a click opens the mutant"(page, open) {
    await open("report.html", "#matrix");
    await page.waitForFunction(() => document.querySelector("canvas").style.width);
    for (let row = 0; row < 6; row++) {
      const position = { x: 3, y: 50 + 22 * row + 3 };
      await page.hover("canvas", { position });
      const red = await page
        .locator("canvas")
        .evaluate(
          (canvas, { x, y }) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0],
          position,
        );
      assert.equal(red < 128, (await page.textContent(".caption")).includes(`${row} kills #`));
    }
    await page.click("canvas", { position: { x: 3, y: 60 } });
    await page.waitForSelector(".verdict.killed");
    await page.goBack();
    await page.waitForSelector("canvas");
  },

  async "every status has a sign of its own, and t switches to dark"(page, open) {
    await open("report.html");
    const signs = await page
      .locator(".legend .mark")
      .evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark, "::before").content));
    assert.equal(new Set(signs).size, 8);
    const ground = () =>
      page.evaluate(() => +getComputedStyle(document.body).backgroundColor.match(/\d+/));
    assert.ok((await ground()) > 200);
    await page.keyboard.press("t");
    assert.ok((await ground()) < 50);
  },

  async "with 20,000 mutants only what is in sight is drawn"(page, open) {
    await open("large.html");
    await page.keyboard.press("p");
    await page.waitForSelector(".mark.selected");
    assert.ok(Number(await page.getAttribute(".line.current", "data-line")) > 2800);
    await page.click("nav [data-view=matrix]");
    await page.check("#zoom");
    await page.locator(".frame").evaluate((frame) => frame.scrollTo(1e9, 22 * 200));
    await page.hover("canvas", { position: { x: 300, y: 55 } });
    assert.match(await page.textContent(".caption"), /case<\/i> 200 (reaches but )?does not kill/);
    assert.ok((await page.locator("*").count()) < 10000);
  },

  async "a listing has no score, and its keys go through every mutant"(page, open) {
    await open("list.html");
    assert.equal(await page.textContent("#score"), "2");
    await page.keyboard.press("n");
    assert.deepEqual(await texts(page, "#position, .side div, .command code"), [
      "1 of 2 shown",
      "(< a b)",
      "(<= a b)",
      `sxmut show ./-a.rkt ${await selectedId(page)} --diff --mutators comparison-op-swap`,
    ]);
  },

  async "results without a file still give a page"(page, open) {
    await open("none.html", "#source");
    await page.keyboard.press("n");
    assert.deepEqual(await texts(page, "#overview :is(h1, .caveat)"), [
      "No mutant counts towards a score.",
      "The change touches no mutant.",
    ]);
  },

  async "accepted mutants stand apart with their reasons, and n passes them by"(page, open) {
    await open("gated.html");
    assert.match(await page.textContent("h1"), /^The tests have \d+ new gaps/);
    assert.deepEqual(await texts(page, ".mutant-row:has(.accepted) q, .outdated, .command code"), [
      "<i>no</i> matter",
      "sxmut accept --from out",
      "old.rkt in g: <i> -> <b> is gone",
    ]);
    assert.equal(await page.locator(".gap .accepted").count(), 0);
    await open("gated.html", "#file=zero.rkt");
    await page.keyboard.press("n");
    const name = `zero.rkt ${await selectedId(page)} --from out`;
    assert.deepEqual(await texts(page, "ins"), [">"]);
    assert.deepEqual((await texts(page, ".command code")).slice(1), [
      `sxmut retest ${name}`,
      `sxmut accept ${name}`,
    ]);
    await page.keyboard.press("k");
    assert.deepEqual(await texts(page, "#detail q"), ["<i>no</i> matter"]);
  },

  ...tableChecks,
  ...changeChecks,
  ...controlChecks,
});
