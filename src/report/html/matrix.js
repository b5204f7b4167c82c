// The kill matrix, and what follows from it.

/**
 * Subsuming mutants, then the other killed ones from hard to easy, then the undetected.
 * @type {(mutants: Mutant[]) => Mutant[]}
 */
function matrixColumns(mutants) {
  /** @type {(mutant: Mutant) => number} */
  const band = (mutant) => (mutant.group ? 0 : mutant.killedBy ? 1 : isDetected(mutant) ? 2 : 3);
  /** @type {(mutant: Mutant) => number[]} */
  const killers = (mutant) => mutant.killedBy ?? [-1];
  return mutants
    .filter((mutant) => STATUSES[mutant.status].side !== "outside")
    .sort(
      (a, b) =>
        band(a) - band(b) ||
        killers(a).length - killers(b).length ||
        killers(a)[0] - killers(b)[0] ||
        (a.group ?? 0) - (b.group ?? 0),
    );
}

/** @type {Column<Test>[]} */
const TEST_COLUMNS = [
  { title: "test", kind: "label", cell: ({ title }) => title, key: ({ title }) => title },
  countColumn("kills", ({ kills }) => kills),
  countColumn("of its own", ({ ownKills }) => ownKills),
  {
    title: "in the set",
    kind: "figure count",
    cell: ({ isKept }) => isKept && "✓",
    key: ({ isKept }) => Number(isKept),
  },
];
if (!isFinished) TEST_COLUMNS.splice(2);

/** @type {() => string} */
function worthText() {
  if (!isFinished) return "The run is unfinished, so what each test adds is not yet known.";
  const kept = report.tests.filter((test) => test.isKept).length;
  const idle = report.tests.filter((test) => test.ownKills === 0).length;
  return (
    `A small set, ${numberText(kept)} of the ${counted(report.tests.length, "test")}, kills as ` +
    `much as all. Tests that kill nothing of their own: ${numberText(idle)}.`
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
    if (members.length > 1) first.lastElementChild?.append(`, and ${members.length - 1} alike`);
    return first;
  };
  return card(
    "Subsuming mutants",
    `Tests from this suite that kill these ${numberText(groups.size)} kill all ` +
      `${numberText(killed)}. Mutants are alike if the same tests kill them.`,
    h("div.rows", {}, firstRows([...groups.values()], 12, row)),
  );
}

/** @type {() => HTMLElement} */
const matrixKey = () =>
  h(
    "ul.legend",
    {},
    h("li", {}, h("span.cell.kills"), "kills"),
    allMutants.some((mutant) => mutant.reachedBy) &&
      h("li", {}, h("span.cell.reaches"), "reaches a survivor"),
    isFinished && h("li", {}, h("b", {}, "★"), " subsuming: the hardest to kill"),
    h("li", {}, h("b.alarm", {}, "!"), " undetected"),
  );

/**
 * Each control's name is that of its setting.
 * @type {(onChange: (name: string, value: string) => void) => HTMLElement}
 */
function matrixControls(onChange) {
  const orders = TEST_COLUMNS.flatMap(({ title }) => [
    new Option(`${title} ↑`, title),
    new Option(`${title} ↓`, `-${title}`),
  ]);
  const files = report.files.map(({ path }) => new Option(path, path));
  /** @type {(event: {target: HTMLInputElement}) => void} */
  const oninput = ({ target }) => onChange(target.name, target.value);
  return h(
    "div.controls",
    { oninput },
    h("label", {}, "Tests named", h("input", { type: "search", name: "tests" })),
    h("label", {}, "Sort by", h("select", { name: "sort" }, new Option("place", ""), orders)),
    h("label", {}, "Mutants of", h("select", { name: "of" }, new Option("all files", ""), files)),
  );
}

function drawMatrix() {
  const unknown = allMutants.filter((mutant) => isDetected(mutant) && !mutant.killedBy).length;
  const draw = () => {
    const [words, order] = [setting("tests").toLowerCase().split(" "), setting("sort")];
    const named = report.tests.filter(({ title }) =>
      words.every((word) => title.toLowerCase().includes(word)),
    );
    const tests = sortedRows(named, TEST_COLUMNS, order);
    const file = report.files.find(({ path }) => path === setting("of"));
    const columns = matrixColumns(file?.mutants ?? allMutants);
    for (const control of controls.querySelectorAll("input, select"))
      Object.assign(control, { value: setting(control.getAttribute("name") ?? "") });
    const rows = counted(tests.length, "test");
    size.textContent = `${rows} in rows, ${counted(columns.length, "mutant")} in columns.`;
    picture.replaceChildren(...matrixPicture(columns, tests));
    fill(tests, order);
  };
  /** @type {(name: string, value: string) => void} */
  const change = (name, value) => {
    changeSetting(name, value);
    draw();
  };
  const [controls, picture] = [matrixControls(change), h("div")];
  const size = h("p.lead", { role: "status" });
  const [table, fill] = sortableTable(TEST_COLUMNS, (order) => change("sort", order));
  draw();
  byId("matrix").replaceChildren(
    h(
      "div",
      {},
      h("h1.unseen", {}, "Kill matrix"),
      card(
        "Which tests kill which mutants",
        "",
        size,
        report.notes.map(caveat),
        caveat(
          unknown > 0 &&
            `The findings leave out ${counted(unknown, "detected mutant")} with no known killer.`,
        ),
        controls,
        matrixKey(),
        picture,
      ),
      card("What each test adds", worthText(), table),
      isFinished && subsumingCard(),
    ),
  );
}
