// The kill matrix, and what follows from it.

/** Subsuming mutants, then the other killed ones from hard to easy, then the undetected. */
function matrixColumns() {
  /** @type {(mutant: Mutant) => number} */
  const band = (mutant) => (mutant.group ? 0 : mutant.killedBy ? 1 : isDetected(mutant) ? 2 : 3);
  /** @type {(mutant: Mutant) => number[]} */
  const killers = (mutant) => mutant.killedBy ?? [-1];
  return allMutants
    .filter((mutant) => STATUSES[mutant.status].side !== "outside")
    .sort(
      (a, b) =>
        band(a) - band(b) ||
        killers(a).length - killers(b).length ||
        killers(a)[0] - killers(b)[0] ||
        (a.group ?? 0) - (b.group ?? 0),
    );
}

/** @type {() => HTMLElement} */
function testsCard() {
  const kept = report.tests.filter((test) => test.isKept).length;
  const idle = report.tests.filter((test) => test.ownKills === 0).length;
  /** @type {(tag: string, name: string, ...figures: string[]) => HTMLElement} */
  const row = (tag, name, ...figures) =>
    h(
      tag,
      {},
      h("span.label", {}, name),
      figures.map((text) => h("span.figure", {}, text)),
    );
  return card(
    "What each test adds",
    `A small set, ${numberText(kept)} of the ${counted(report.tests.length, "test")}, kills as ` +
      `much as all. Tests that kill nothing of their own: ${numberText(idle)}.`,
    h(
      "div.chart.worth",
      {},
      row("div.chart-row.headings", "", "kills", "of its own", "in the set"),
      firstRows(report.tests, 30, (test) =>
        row(
          "div.chart-row",
          test.title,
          numberText(test.kills),
          numberText(test.ownKills),
          test.isKept ? "✓" : "",
        ),
      ),
    ),
  );
}

/** @type {() => HTMLElement} */
function subsumingCard() {
  const groups = groupBy(
    allMutants.filter((mutant) => mutant.group),
    (mutant) => mutant.group,
  );
  const killed = allMutants.filter((mutant) => mutant.killedBy).length;
  /** @type {(members: Mutant[]) => HTMLElement} */
  const row = (members) => {
    const first = mutantRow(members[0]);
    if (members.length > 1)
      first.lastElementChild?.append(`, and ${members.length - 1} alike`);
    return first;
  };
  return card(
    "Subsuming mutants",
    `Tests from this suite that kill these ${numberText(groups.size)} kill all ` +
      `${numberText(killed)}. Mutants are alike if the same tests kill them.`,
    h("div.rows", {}, firstRows([...groups.values()], 12, row)),
  );
}

function drawMatrix() {
  const unknown = allMutants.filter((mutant) => isDetected(mutant) && !mutant.killedBy).length;
  const key = h(
    "ul.legend",
    {},
    h("li", {}, h("span.cell.kills"), "kills"),
    allMutants.some((mutant) => mutant.reachedBy) &&
      h("li", {}, h("span.cell.reaches"), "reaches, and passes"),
    h("li", {}, h("b", {}, "★"), " subsuming: the hardest to kill"),
    h("li", {}, h("b.alarm", {}, "!"), " undetected"),
  );
  byId("matrix").append(
    h(
      "div",
      {},
      card(
        "Which tests kill which mutants",
        "A row is a test, and a column is a mutant.",
        unknown > 0 &&
          h(
            "p.caveat",
            {},
            `${counted(unknown, "detected mutant")} with no known killer: the findings leave those out.`,
          ),
        key,
        matrixPicture(matrixColumns()),
      ),
      testsCard(),
      subsumingCard(),
    ),
  );
}
