// The score, by file and by mutator, and where to start.

/**
 * `share` is how much of its column the bar fills.
 * @type {(counts: [string, number][], share: number) => HTMLElement}
 */
function bar(counts, share) {
  const title = counts.map(([status, count]) => `${numberText(count)} ${status}`).join(", ");
  const parts = counts.map(([status, count]) => h(`span.${status}`, { style: `flex:${count}` }));
  return h("span.bar", { title, role: "img", style: `width:${100 * share}%` }, parts);
}

/**
 * Bars leave out what the score leaves out, unless there is nothing else.
 * @type {(tally: Tally) => [string, number][]}
 */
const chartedCounts = ({ counts }) =>
  counts.filter(([status]) => !hasRun || STATUSES[status].side !== "outside");

/** @type {(tally: Tally) => number} */
const chartedTotal = (sums) => chartedCounts(sums).reduce((sum, [, count]) => sum + count, 0);

/** @typedef {{label: string, hint?: string, href: string, score: string, sums: Tally}} ChartRow */

/** @type {(rows: ChartRow[]) => HTMLElement} */
function chart(rows) {
  const largest = rows.reduce((most, row) => Math.max(most, chartedTotal(row.sums)), 1);
  /** @type {(...texts: string[]) => HTMLElement[]} */
  const figures = (...texts) =>
    texts.slice(0, hasRun ? 3 : 1).map((text) => h("span.figure", {}, text));
  /** @type {(row: ChartRow) => HTMLElement} */
  const rowOf = ({ label, hint, href, score, sums }) =>
    h(
      "a.chart-row",
      { href, title: hint ?? label },
      h("span.label", {}, label),
      h("span.track", {}, bar(chartedCounts(sums), chartedTotal(sums) / largest)),
      figures(numberText(chartedTotal(sums)), numberText(sums.undetected), score),
    );
  const headings = h(
    "div.chart-row.headings",
    {},
    h("span.label"),
    h("span.track"),
    figures(hasRun ? "scored" : "mutants", "missed", "score"),
  );
  return h(hasRun ? "div.chart.scored" : "div.chart", {}, headings, firstRows(rows, 30, rowOf));
}

/** @type {(a: ChartRow, b: ChartRow) => number} */
const mostMissedFirst = (a, b) =>
  b.sums.undetected - a.sums.undetected || chartedTotal(b.sums) - chartedTotal(a.sums);

/** @type {() => ChartRow[]} */
const fileRows = () =>
  report.files.map((file) => ({
    label: file.path,
    href: `#file=${encodeURIComponent(file.path)}`,
    score: file.score,
    sums: tally(file.mutants),
  }));

/** @type {() => ChartRow[]} */
const mutatorRows = () =>
  Array.from(
    groupBy(allMutants, (mutant) => report.mutators[mutant.mutator]),
    ([key, mutants]) => ({
      label: key.name,
      hint: key.summary,
      href: `#mutator=${encodeURIComponent(key.name)}`,
      score: key.score,
      sums: tally(mutants),
    }),
  ).filter((row) => chartedTotal(row.sums) > 0);

/** @type {(sums: Tally) => string} */
function headline({ detected, undetected }) {
  if (!hasRun) return `in ${counted(report.files.length, "file")}, not yet tested`;
  if (detected + undetected === 0) return "No mutant counts towards a score.";
  const gaps = report.gaps.length > 0 ? `have ${counted(report.gaps.length, "gap")}, and ` : "";
  const total = counted(detected + undetected, "mutant");
  return `The tests ${gaps}detect ${numberText(detected)} of ${total}.`;
}

/** @type {(sums: Tally) => Child[]} */
function caveats({ counts }) {
  const pending = counts.find(([status]) => status === "pending")?.[1];
  const interval = report.interval ? ` The 95% confidence interval is ${report.interval}.` : "";
  return [
    report.population > 0 &&
      `The sample was drawn from ${counted(report.population, "mutant")}.${interval}`,
    hasRun && pending !== undefined && `The run is unfinished: ${numberText(pending)} to go.`,
    ...report.unread.split("\n").map((error) => error && `Not read, and so not scored: ${error}`),
  ].map((text) => text && h("p.caveat", {}, text));
}

/** @type {(sums: Tally) => HTMLElement} */
function hero(sums) {
  const legend = sums.counts.map(([status, count]) =>
    h(
      `li.${STATUSES[status].side}`,
      { title: STATUSES[status].meaning },
      glyph(status),
      h("b", {}, numberText(count)),
      ` ${status}`,
    ),
  );
  return h(
    "section.card.hero",
    {},
    h(
      "div.score",
      {},
      h("strong", { id: "score" }, hasRun ? report.score : numberText(allMutants.length)),
      hasRun ? "mutation score" : "mutants",
    ),
    h(
      "div",
      {},
      h("h1", {}, headline(sums)),
      h("p.lead", {}, "A mutant is the program with one small change. Good tests fail on it."),
      caveats(sums),
      hasRun && [bar(chartedCounts(sums), 1), h("ul.legend", {}, legend)],
    ),
  );
}

function drawOverview() {
  byId("overview").append(
    h(
      "div",
      {},
      hero(tally(allMutants)),
      gapsCard(),
      card("By file", "", chart(fileRows().sort(mostMissedFirst))),
      card("By mutator", "", chart(mutatorRows().sort(mostMissedFirst))),
      h("footer", {}, `sxmut ${report.version}`),
    ),
  );
}
