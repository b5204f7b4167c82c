// Holds report.json against Stryker's schema, and what Stryker's viewer makes of it against
// expected.json.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import Ajv from "ajv";
import { schema } from "mutation-testing-report-schema";
import { readJson, runChecks, scoreOf } from "./support.js";

const [report, expected] = ["report.json", "expected.json"].map(readJson);
const viewer = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";
writeFileSync(
  "viewer.html",
  `<!DOCTYPE html><meta charset="utf-8">
  <script src="${new URL(viewer, import.meta.url)}"></script>
  <mutation-test-report-app></mutation-test-report-app>`,
);

async function load(page, open, hash) {
  await open("viewer.html", hash);
  const app = page.locator("mutation-test-report-app");
  await app.evaluate((app, report) => Object.assign(app, { report }).updateComplete, report);
  return app;
}

const withPlainLineEnds = (text) => text.replace(/\r(?!\n)/g, "\n").replace(/[\u2028\u2029]/g, "␤");

await runChecks({
  "the schema accepts the report, and is able to refuse one"() {
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    assert.ok(validate(report), JSON.stringify(validate.errors));
    assert.ok(!validate(JSON.parse(JSON.stringify(report).replace('"Killed"', '"Dead"'))));
  },

  "a pruned mutant is ignored with its reason"() {
    const all = Object.values(report.files).flatMap((file) => file.mutants);
    const mutant = all.find(
      ({ id }) => id === expected.find((each) => each.status === "pruned").id,
    );
    assert.deepEqual([mutant.status, mutant.statusReason], ["Ignored", "<b>a reason</b>"]);
  },

  async "the viewer's score is ours"(page, open) {
    await load(page, open);
    const shown = await page.locator("mte-metrics-table tbody tr").first().innerText();
    assert.equal(shown.match(/\d+\.\d\d/)[0], scoreOf(expected).toFixed(2));
  },

  async "the viewer makes the same mutants, and finds their killers"(page, open) {
    const seen = await (
      await load(page, open)
    ).evaluate((app) => {
      const filesIn = (node) => (node.file ? [node.file] : node.childResults.flatMap(filesIn));
      return filesIn(app.rootModel.systemUnderTestMetrics).flatMap((file) =>
        file.mutants.map((mutant) => {
          const start = file.getLineMap()[mutant.location.start.line];
          const rest = file.source.slice(start + mutant.getOriginalLines().length);
          const text = file.source.slice(0, start) + mutant.getMutatedLines() + rest;
          return [mutant.id, [text, mutant.killedByTests?.length ?? 0]];
        }),
      );
    });
    const ours = expected.map(({ id, mutated, killers }) => [
      id,
      [withPlainLineEnds(mutated), killers],
    ]);
    assert.deepEqual(new Map(seen), new Map(ours));
  },

  async "the viewer underlines the right text after an emoji, CRLF and bytes that are no UTF-8"(
    page,
    open,
  ) {
    await load(page, open, "#mutant/windows.rkt");
    const swaps = expected.filter(
      (each) => each.path === "windows.rkt" && each.mutator === "arithmetic-op-swap",
    );
    assert.equal(swaps.length, 2);
    for (const { id, original } of swaps)
      assert.equal(
        await page.locator(`span[data-mutant-id=${id}]`).first().textContent(),
        original,
      );
  },
});
