// All about one mutant: its diff, its verdict, its tests, and the commands that reproduce it.

/** How much of a long line is shown on each side of an edit. */
const DIFF_CONTEXT = 120;

/** @typedef {{first: number, last: number, edits: Edit[]}} Hunk */
/** @typedef {[text: string, isEdited: boolean]} Piece */

/**
 * Edits on the same or neighbouring lines go together.
 * @type {(mutant: Mutant) => Hunk[]}
 */
function hunksOf({ file, edits }) {
  /** @type {Hunk[]} */
  const hunks = [];
  for (const edit of edits) {
    const [first, last] = [lineAt(file, edit[0]), lineAt(file, edit[1])];
    const latest = hunks.at(-1);
    if (latest && first <= latest.last + 1) Object.assign(latest, { last }).edits.push(edit);
    else hunks.push({ first, last, edits: [edit] });
  }
  return hunks;
}

/** @type {(file: SourceFile, hunk: Hunk, isMutated: boolean) => Piece[]} */
function piecesOf(file, { first, last, edits }, isMutated) {
  const [start, end] = [lineSpan(file, first).start, lineSpan(file, last).end];
  let at = Math.max(start, edits[0][0] - DIFF_CONTEXT);
  /** @type {Piece[]} */
  const pieces = [[at > start ? "…" : "", false]];
  for (const [from, to, text] of edits) {
    pieces.push([file.text.slice(at, from), false]);
    pieces.push([isMutated ? text : file.text.slice(from, to), true]);
    at = to;
  }
  const stop = Math.min(end, at + DIFF_CONTEXT);
  return [...pieces, [file.text.slice(at, stop) + (stop < end ? "…" : ""), false]];
}

/** @type {(pieces: Piece[]) => Piece[][]} */
function splitIntoLines(pieces) {
  /** @type {Piece[][]} */
  const lines = [[]];
  for (const [text, isEdited] of pieces) {
    text.split(/\r\n|\r|\n/).forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (part) lines.at(-1)?.push([part, isEdited]);
    });
  }
  return lines;
}

/** @type {(file: SourceFile, hunk: Hunk) => HTMLElement} */
function drawHunk(file, hunk) {
  const [before, after] = [false, true].map((side) => splitIntoLines(piecesOf(file, hunk, side)));
  const indent = [...before, ...after].reduce(
    (least, line) => Math.min(least, line[0]?.[0].search(/\S|$/) ?? least),
    Infinity,
  );
  /** @type {(tag: string, line: Piece[]) => HTMLElement} */
  const row = (tag, line) =>
    h(
      `div.${tag}`,
      {},
      line.map(([text, isEdited], i) => {
        const shown = text.slice(i === 0 ? indent : 0);
        return isEdited && shown ? h(tag, {}, shown) : shown;
      }),
    );
  return h(
    "div.hunk",
    {},
    before.map((line) => row("del", line)),
    after.map((line) => row("ins", line)),
  );
}

/** @type {(...words: (string | number | undefined)[]) => HTMLElement} */
const commandLine = (...words) =>
  copyBox("div.command.copyable", words.filter((word) => word !== "").join(" "));

/** @type {(mutant: Mutant) => Child[]} */
function commands({ file, index }) {
  return [
    h("h3", {}, hasRun ? "See it, and test it again" : "See it"),
    commandLine("sxmut show", file.word, index, "--diff", report.numbering),
    hasRun && commandLine("sxmut run", file.word, "--index", index, report.numbering, report.rerun),
  ];
}

/** @type {(title: string, numbers: number[] | undefined) => Child[]} */
function testList(title, numbers) {
  if (!numbers) return [];
  /** @type {(number: number) => HTMLElement} */
  const row = (number) => h("div.test", {}, report.tests[number].title);
  return [h("h3", {}, title), h("div.tests", {}, firstRows(numbers, 5, row))];
}

/** @type {(mutant: Mutant) => Child} */
function lesson(mutant) {
  const { survivor = "No test tells this change from the original." } =
    report.mutators[mutant.mutator];
  if (!["survived", "pending"].includes(mutant.status)) return undefined;
  const title = mutant.status === "survived" ? "What this says about the tests" : "If it survives";
  return h("div.lesson", {}, h("h3", {}, title), survivor);
}

/** @type {(mutant: Mutant) => (Child | Child[])[]} */
function details(mutant) {
  const { status, file, form, reason } = mutant;
  const { name, summary } = report.mutators[mutant.mutator];
  return [
    h(
      `div.verdict.${status}`,
      {},
      h("h2", {}, glyph(status), status),
      h("span", {}, STATUSES[status].meaning),
    ),
    h(
      "p.place",
      {},
      h("b", {}, `#${mutant.index}`),
      ` ${placeText(mutant)}`,
      form && ` in ${form}`,
    ),
    h(
      "div.diff",
      {},
      hunksOf(mutant).map((hunk) => drawHunk(file, hunk)),
    ),
    h("p.mutator", {}, h("b", {}, name), summary && `: ${summary}`),
    reason && h("pre.reason", {}, reason),
    gapDetails(mutant),
    lesson(mutant),
    testList("Killed by", mutant.killedBy),
    testList("Its value differs in", mutant.differsIn),
    testList("Reached by", isUndetected(mutant) ? mutant.reachedBy : undefined),
    commands(mutant),
  ];
}

/** @type {() => (Child | Child[])[]} */
function guide() {
  const keys = [
    ["n p", hasRun ? "next, previous undetected mutant" : "next, previous mutant"],
    ["j k", "next, previous of all that are shown"],
    ["] [", "next, previous file"],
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
}
