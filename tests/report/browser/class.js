// The pages and Gradescope's files of the class in tests/grading/solution.c.
import assert from "node:assert/strict";
import axe from "axe-core";
import { readJson, runChecks, texts } from "./support.js";

const scored = readJson("isl-test.json");
assert.equal(scored.score, 40);
assert.deepEqual(
  scored.tests.map(({ name, score, max_score }) => [name, score, max_score]),
  [
    ["landed?", 0, 60],
    ["low?", 40, 40],
  ],
);
assert.match(scored.output, /Set aside.*isl-test.rkt, line 5: \(check-expect \(landed\? 6\)/);
assert.equal(readJson("typo.json").score, 0);
assert.match(readJson("typo.json").output, /does not compile.\nlw\?: this function is not defined/);

const fitsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

await runChecks({
  async "the class's page leads with the lesson most missed"(page, open) {
    await page.setViewportSize({ width: 640, height: 360 });
    await open("sxmut.out/report.html");
    assert.match((await texts(page, ".result"))[0], /2 of 6 have a score. The median is 40.0%/);
    assert.deepEqual((await texts(page, ".spread li"))[4], "240–49%");
    assert.match((await texts(page, "tbody tr"))[0], /landed\?.*no check at all.*1 of 2/);
    assert.ok(await fitsWidth(page));
  },
  async "a name is text, and leads to the student's page"(page, open) {
    await open("sxmut.out/report.html");
    await page.getByRole("link", { name: "class/a <b>.txt" }).click();
    assert.match(await page.title(), /class\/a <b>\.txt/);
    assert.deepEqual(await texts(page, "pre"), ["(check-expect (draw 1)  «image-5» )"]);
    assert.match(await page.textContent("main"), /line 9 in DrRacket.*low\?0 of 2/s);
  },
  async "axe finds no fault, light or dark"(page, open) {
    for (const folder of [".", "each/class/isl-test.rkt", "each/class/typo.rkt"])
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await open(`sxmut.out/${folder}/report.html`);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => axe.run());
        assert.deepEqual(violations.map(({ id }) => `${folder}: ${id}`), []);
      }
  },
});
