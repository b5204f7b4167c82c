// Holds report.sarif against SARIF's schema, report.md against GitHub's Markdown parser, and
// gitlab.json against the fields that GitLab documents. It needs no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { isUndetected, readJson } from "./support.js";

const accepted = readFileSync("accepted", "utf8");
const expected = readJson("expected.json").filter(
  (mutant) => isUndetected(mutant) && mutant.id !== accepted,
);
const mutantOf = (message) => expected.find(({ id }) => message.includes(id));
const assertDistinct = (values) => assert.equal(new Set(values).size, expected.length);

const schemaPath = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
const { $schema, id, ...schema } = readJson(new URL(schemaPath, import.meta.url));
const validate = new Ajv({ validateFormats: false, unicodeRegExp: false }).compile(schema);
const sarif = readJson("report.sarif");
for (const log of [sarif, readJson("none.sarif")])
  assert.ok(validate(log), JSON.stringify(validate.errors));
assert.ok(!validate(JSON.parse(JSON.stringify(sarif).replace('"warning"', '"worry"'))));

const [{ results, tool }] = sarif.runs;
assert.equal(results.length, expected.length);
assertDistinct(results.map((each) => each.partialFingerprints.primaryLocationLineHash));
for (const { ruleId, message, locations } of results) {
  const mutant = mutantOf(message.text);
  const { artifactLocation, region } = locations[0].physicalLocation;
  const rule = tool.driver.rules.find(({ id }) => id === ruleId);
  assert.ok(rule.shortDescription.text && rule.fullDescription.text && rule.help.text);
  assert.doesNotMatch(message.text.replace(/\\[\\[\]]|\{\{|\}\}/g, ""), /[\\[\]{}]/);
  assert.match(artifactLocation.uri, /^[\w/.~%-]+$/);
  assert.equal(decodeURIComponent(artifactLocation.uri), mutant.path);
  const lines = mutant.text.replace(/^\uFEFF/, "").split(/(?<=\n|\r(?!\n))/);
  const offset = (line, column) => lines.slice(0, line - 1).join("").length + column - 1;
  const start = offset(region.startLine, region.startColumn);
  assert.equal(
    lines.join("").slice(start, offset(region.endLine, region.endColumn)),
    mutant.original,
  );
}

const issues = readJson("gitlab.json");
assert.equal(issues.length, expected.length);
assertDistinct(issues.map((each) => each.fingerprint));
for (const { description, check_name, fingerprint, severity, location } of issues) {
  const mutant = mutantOf(description);
  assert.deepEqual([check_name, location.path], [mutant.mutator, mutant.path]);
  assert.ok(["info", "minor", "major", "critical", "blocker"].includes(severity));
  assert.ok(typeof fingerprint === "string" && Number.isInteger(location.lines.begin));
}

const extensions = ["table", "autolink", "strikethrough"].flatMap((name) => ["-e", name]);
const html = execFileSync("cmark-gfm", ["--unsafe", ...extensions, "report.md"]).toString();
const prose = html.replace(/<code[^>]*>[^<]*<\/code>/g, "");
assert.doesNotMatch(prose, /ODD|[@#`*|\\]|\.rkt|case|<(a|b|i|img|em|h1|script)\b/);
const name = "a:ODD @me #12 &lt;b&gt;*x*&lt;/b&gt; [a](1) {0} \\| `` ` www.a.example␍␊```␊# h␍# h";
assert.ok(html.includes(`<td><code>${name}.rkt</code></td>\n<td align="right">0.0%</td>`), html);
