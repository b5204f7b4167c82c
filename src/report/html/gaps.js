// The gaps, one for each test to write: all of them for the overview, and one beside its mutant.

/** @type {Record<string, string>} */
const CAUSES = {
  "not-reached": "No test reaches it: a new input is needed.",
  "same-value": "Its value never differs from the original's: a new input is needed.",
  "not-checked": "Its value differs, but no check notices: a stronger check is needed.",
  unknown: "Its value was not compared with the original's.",
};

/** @type {(check: Check) => HTMLElement} */
const checkBox = ({ file, text }) =>
  h("div.check", {}, h("small", {}, `Add to ${file}`), copyBox("div.copyable", text));

/** @type {(gap: Gap) => HTMLElement} */
const gapRow = ({ rank, place, cause, check, mutants }) =>
  h(
    "article.gap",
    {},
    h(
      "h3",
      {},
      h("span.rank", {}, String(rank)),
      h("code", {}, place),
      h("small", {}, counted(mutants.length, "mutant")),
    ),
    h("p.cause", {}, cause),
    check && checkBox(check),
    h("div.rows", {}, firstRows(mutants, 3, mutantRow)),
  );

/** @type {() => Child} */
function gapsCard() {
  if (report.gaps.length === 0) return undefined;
  const lead = "Each is a test to write, or a change that makes no difference.";
  return card(
    "Gaps, the most valuable first",
    report.gaps[0].check ? `${lead} ${report.checkNote}` : lead,
    firstRows(report.gaps, 6, gapRow),
  );
}

/** @type {(mutant: Mutant) => Child[]} */
function gapDetails({ gap: rank, cause }) {
  if (!rank || !cause) return [];
  const { check, mutants } = report.gaps[rank - 1];
  const others = mutants.length > 1 ? `, with ${counted(mutants.length - 1, "other mutant")}` : "";
  return [
    h("h3", {}, `Gap ${numberText(rank)} of ${numberText(report.gaps.length)}${others}`),
    h("p.cause", {}, CAUSES[cause]),
    check && checkBox(check),
    check && h("small", {}, report.checkNote),
  ];
}
