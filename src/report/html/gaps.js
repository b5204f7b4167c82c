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
  if (newGaps.length === 0) return undefined;
  const lead = "Each is a test to write, or a change that makes no difference.";
  return card(
    `${report.hasAcceptedFile ? "New gaps" : "Gaps"}, the most valuable first`,
    newGaps[0].check ? `${lead} ${report.checkNote}` : lead,
    firstRows(newGaps, 5, gapRow),
  );
}

/** @type {() => Child} */
function acceptedCard() {
  const accepted = allMutants.filter(isAccepted);
  /** @type {(mutant: Mutant) => HTMLElement} */
  const row = (mutant) => {
    const link = mutantRow(mutant);
    if (mutant.accepted) link.append(h("q", {}, mutant.accepted));
    return link;
  };
  return (
    accepted.length > 0 &&
    card(
      counted(accepted.length, "accepted mutant"),
      "They still count in the score.",
      h("div.rows", {}, firstRows(accepted, 5, row)),
    )
  );
}

/** @type {() => Child} */
function outdatedCard() {
  /** @type {(entry: Outdated) => HTMLElement} */
  const row = ({ place, change, isGone }) =>
    h(
      "p.outdated",
      {},
      h("code", {}, `${place}: ${change}`),
      isGone ? " is gone" : " is now detected",
    );
  return (
    report.outdated.length > 0 &&
    card(
      counted(report.outdated.length, "outdated acceptance"),
      "This command drops them.",
      commandBox(`sxmut accept${report.from}`),
      firstRows(report.outdated, 5, row),
    )
  );
}

/** @type {(mutant: Mutant) => Child[]} */
function gapDetails({ gap: rank, cause, accepted }) {
  if (!rank || !cause) return [];
  if (accepted !== undefined) return [h("h3", {}, "Accepted"), accepted && h("q", {}, accepted)];
  const { check, mutants } = report.gaps[rank - 1];
  const others = mutants.length > 1 ? `, with ${counted(mutants.length - 1, "other mutant")}` : "";
  return [
    h("h3", {}, `Gap ${numberText(rank)} of ${numberText(newGaps.length)}${others}`),
    h("p.cause", {}, CAUSES[cause]),
    check && checkBox(check),
    check && h("small", {}, report.checkNote),
  ];
}
