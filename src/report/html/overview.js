// The score, the gaps, and the score by file, by function and by mutator.

/**
 * `share` is how much of its column the bar fills.
 * @type {(counts: [string, number][], share: number) => HTMLElement}
 */
function bar(counts, share) {
  const title = counts.map(([status, count]) => `${numberText(count)} ${status}`).join(", ");
  const parts = counts.map(([status, count]) => h(`span.${status}`, { style: `flex:${count}` }));
  return h(
    "span.bar",
    { title, ariaLabel: title, role: "img", style: `width:${100 * share}%` },
    parts,
  );
}

/**
 * Bars leave out what the score leaves out, unless there is nothing else.
 * @type {(tally: Tally) => [string, number][]}
 */
const chartedCounts = ({ counts }) =>
  counts.filter(([status]) => !hasRun || STATUSES[status].side !== "outside");

/** @type {(tally: Tally) => number} */
const chartedTotal = (sums) => chartedCounts(sums).reduce((sum, [, count]) => sum + count, 0);

/**
 * @typedef {{label: string, note?: string, hint?: string, href: string, score: string,
 *   sums: Tally}} ChartRow
 */

/** @type {(noun: string, largest: number) => Column<ChartRow>[]} */
function chartColumns(noun, largest) {
  /** @type {Column<ChartRow>[]} */
  const columns = [
    {
      title: noun,
      kind: "label",
      cell: ({ label, note, hint, href }) =>
        h("a", { href, title: hint ?? "" }, label, note && h("small", {}, ` ${note}`)),
      key: ({ label }) => label,
    },
    {
      title: "statuses",
      kind: "track",
      cell: ({ sums }) =>
        chartedTotal(sums) > 0 && bar(chartedCounts(sums), chartedTotal(sums) / largest),
    },
    countColumn(hasRun ? "scored" : "mutants", ({ sums }) => chartedTotal(sums)),
    countColumn("missed", ({ sums }) => sums.undetected),
    {
      title: "score",
      kind: "figure",
      cell: ({ score }) => score,
      key: ({ sums }) => (chartedTotal(sums) > 0 ? sums.detected / chartedTotal(sums) : undefined),
    },
  ];
  return hasRun ? columns : columns.slice(0, 3);
}

/**
 * The lowest score comes first, and of equal ones that with the most mutants.
 * @type {(noun: string, rows: ChartRow[]) => Child}
 */
function chartCard(noun, rows) {
  if (rows.length === 0) return undefined;
  rows.sort((a, b) => chartedTotal(b.sums) - chartedTotal(a.sums));
  const columns = chartColumns(noun, chartedTotal(rows[0].sums));
  const draw = () => {
    const order = setting(`${noun}s`) || (hasRun ? "score" : "-mutants");
    fill(sortedRows(rows, columns, order), order);
  };
  const [table, fill] = sortableTable(columns, (order) => {
    changeSetting(`${noun}s`, order);
    draw();
  });
  draw();
  return card(`By ${noun}`, "", table);
}

/** @type {(row: ChartRow) => boolean} */
const isCharted = ({ sums }) => chartedTotal(sums) > 0;

/** @type {() => ChartRow[]} */
const fileRows = () =>
  report.files.map((file) => ({
    label: file.path,
    href: `#file=${encodeURIComponent(file.path)}`,
    score: file.score,
    sums: tally(file.mutants),
  }));

/** @type {() => ChartRow[]} */
const functionRows = () =>
  report.files.flatMap((file) =>
    Array.from(
      groupBy(file.mutants, (mutant) => file.functions[mutant.function]),
      ([{ name, score }, mutants]) => ({
        label: name || "(top level)",
        note: `${file.path}:${mutants[0].line}`,
        href: `#${(mutants.find(isUndetected) ?? mutants.find(isDetected) ?? mutants[0]).id}`,
        score,
        sums: tally(mutants),
      }),
    ),
  );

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
  );

/** @type {(sums: Tally) => string} */
function headline({ detected, undetected }) {
  if (!hasRun) return `in ${counted(report.files.length, "file")}, not yet tested`;
  if (detected + undetected === 0) return "No mutant counts towards a score.";
  const gaps = undetected > 0 ? `have ${counted(newGaps.length, gapNoun)}, and ` : "";
  const total = counted(detected + undetected, "mutant");
  return `The tests ${gaps}detect ${numberText(detected)} of ${total}.`;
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
      [...report.notes, ...report.unread.split("\n")].map(caveat),
      sums.detected + sums.undetected > 0 && [
        bar(chartedCounts(sums), 1),
        h("ul.legend", {}, legend),
      ],
    ),
  );
}

function drawOverview() {
  byId("overview").replaceChildren(
    h(
      "div",
      {},
      hero(tally(allMutants)),
      gapsCard(),
      chartCard("file", fileRows()),
      chartCard("function", functionRows().filter(isCharted)),
      chartCard("mutator", mutatorRows().filter(isCharted)),
      acceptedCard(),
      outdatedCard(),
      h("footer", {}, `sxmut ${report.version}`),
    ),
  );
}
