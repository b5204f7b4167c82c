// All about one mutant: its diff, its verdict, its tests, and the commands that reproduce it.

/** @type {(mutant: Mutant) => Child[]} */
function commands(mutant) {
  const name = `${mutant.file.word} ${mutant.id}`;
  const canBeAccepted = isUndetected(mutant) && !isAccepted(mutant);
  return [
    h("h3", {}, "See it"),
    commandBox(`sxmut show ${mutant.file.word} ${mutant.parts ?? mutant.id} --diff ${report.numbering}`.trimEnd()),
    hasRun &&
      h("h3", {}, ["pruned", "pending"].includes(mutant.status) ? "Test it" : "Test it again"),
    hasRun && commandBox(`sxmut retest ${name}${report.from}`),
    canBeAccepted && h("h3", {}, "Accept it, if no test should kill it"),
    canBeAccepted && commandBox(`sxmut accept ${name}${report.from}`),
  ];
}

/** @type {(title: string, numbers: number[] | undefined) => Child[]} */
function testList(title, numbers) {
  if (!numbers) return [];
  /** @type {(number: number) => HTMLElement} */
  const row = (number) => h("div.test", {}, report.tests[number].title);
  return [h("h3", {}, title), h("div.tests", {}, firstRows(numbers, 5, row))];
}

/**
 * In a lecture the class looks for the test, so the hint waits until it is asked for.
 * @type {(mutant: Mutant) => Child}
 */
function lesson(mutant) {
  const { survivor } = report.mutators[mutant.mutator];
  if (mutant.status === "pending")
    return h("details.lesson", {}, h("summary", {}, "Hint: what if it survives?"), survivor);
  return (
    mutant.status === "survived" &&
    h("div.lesson", {}, h("h3", {}, "What this says about the tests"), survivor)
  );
}

/** @type {(mutant: Mutant) => (Child | Child[])[]} */
function details(mutant) {
  const { status, file, reason } = mutant;
  const { name, summary } = report.mutators[mutant.mutator];
  const within = file.functions[mutant.function].name;
  return [
    h(
      "h2.place",
      {},
      h("b", {}, `#${mutant.parts ?? mutant.index}`),
      ` ${placeText(mutant)}`,
      within && ` in ${within}`,
    ),
    drawDiff(mutant),
    (hasRun || status !== "pending") &&
      h(
        `div.verdict.${status}`,
        {},
        h("strong", {}, glyph(status), status),
        h("span", {}, STATUSES[status].meaning),
      ),
    h("p.mutator", {}, h("b", {}, name), summary && `: ${summary}`),
    reason && h("pre.reason", {}, reason),
    gapDetails(mutant),
    lesson(mutant),
    testList("Killed by", mutant.killedBy),
    testList("Its value differs in", mutant.differsIn),
    testList("Reached by", mutant.reachedBy),
    commands(mutant),
  ];
}

/** @type {() => (Child | Child[])[]} */
function guide() {
  const keys = [
    ["n p", `next, previous ${hasRun ? `mutant of a ${gapNoun}` : "mutant"}`],
    ["j k", "next, previous of all that are shown"],
    ["] [", "next, previous file"],
    ...(hasRun ? [] : [["h", "show or hide the hint"]]),
    ["t", "light or dark"],
    ["Esc", "close the mutant"],
  ];
  return [
    h("p.lead", {}, "Each mark after a line is a mutant. Click one, or the marked code."),
    h(
      "dl.guide",
      {},
      tally(allMutants).counts.flatMap(([status]) => [
        h("dt", {}, glyph(status)),
        h("dd", {}, h("b", {}, status), ` ${STATUSES[status].meaning}`),
      ]),
    ),
    h(
      "dl.guide",
      {},
      keys.flatMap(([names, use]) => [
        h(
          "dt",
          {},
          names.split(" ").map((key) => h("kbd", {}, key)),
        ),
        h("dd", {}, use),
      ]),
    ),
  ];
}

/** @type {(mutant: Mutant | undefined) => void} */
function drawDetail(mutant) {
  const content = mutant ? h("article", {}, ...details(mutant)) : h("div.help", {}, ...guide());
  byId("detail").replaceChildren(content);
  byId("detail").scrollTop = 0;
  scrollToEdits();
}
