// A mutant's change, as the lines that go and the lines that come.

/** How much of a long line is shown on each side of an edit. */
const DIFF_CONTEXT = 80;
const TAB_WIDTH = 8;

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
  let at = characterAt(file, Math.max(start, edits[0][0] - DIFF_CONTEXT)).start;
  /** @type {Piece[]} */
  const pieces = [[at > start ? "…" : "", false]];
  for (const [from, to, text] of edits) {
    pieces.push([file.text.slice(at, from), false]);
    pieces.push([isMutated ? text : file.text.slice(from, to), true]);
    at = to;
  }
  const stop = characterAt(file, Math.min(end, at + DIFF_CONTEXT)).start;
  return [...pieces, [file.text.slice(at, stop) + (stop < end ? "…" : ""), false]];
}

/**
 * Tabs become spaces, so that lines keep their nesting when their shared indentation is cut.
 * @type {(pieces: Piece[]) => Piece[][]}
 */
function splitIntoLines(pieces) {
  /** @type {Piece[][]} */
  const lines = [[]];
  let column = 0;
  /** @type {(run: string) => string} */
  const expanded = (run) => {
    const text = run === "\t" ? " ".repeat(TAB_WIDTH - (column % TAB_WIDTH)) : run;
    column += text.length;
    return text;
  };
  for (const [text, isEdited] of pieces) {
    text.split(/\r\n|\r|\n/).forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (i > 0) column = 0;
      if (part) lines.at(-1)?.push([part.replace(/\t|[^\t]+/g, expanded), isEdited]);
    });
  }
  return lines;
}

/** @type {(line: Piece[]) => string} */
const textOf = (line) => line.map(([text]) => text).join("");

/** @type {(tag: string, line: Piece[], indent: number) => HTMLElement} */
function diffLine(tag, line, indent) {
  const parts = line.map(([text, isEdited]) => {
    const shown = text.slice(indent);
    indent = Math.max(0, indent - text.length);
    return isEdited && shown ? h(tag, {}, shown) : shown;
  });
  return h(`div.${tag}`, {}, parts);
}

/**
 * Each side scrolls on its own, so that a long one does not push the other out of sight.
 * @type {(file: SourceFile, hunk: Hunk) => HTMLElement}
 */
function drawHunk(file, hunk) {
  const sides = [false, true].map((isMutated) =>
    splitIntoLines(piecesOf(file, hunk, isMutated)).filter((line) => textOf(line).trim()),
  );
  const indent = sides
    .flat()
    .reduce((least, line) => Math.min(least, textOf(line).search(/[^ ]/)), Infinity);
  /** @type {(tag: string, ariaLabel: string, lines: Piece[][]) => Child} */
  const side = (tag, ariaLabel, lines) =>
    lines.length > 0 &&
    h(
      "div.side",
      { role: "group", ariaLabel },
      lines.map((line) => diffLine(tag, line, indent)),
    );
  return h("div.hunk", {}, side("del", "Before", sides[0]), side("ins", "After", sides[1]));
}

/** @type {(mutant: Mutant) => HTMLElement} */
function drawDiff(mutant) {
  const hunks = hunksOf(mutant).map((hunk) => drawHunk(mutant.file, hunk));
  const diff = h("div.diff", {}, hunks);
  diff.style.setProperty("--sides", String(diff.querySelectorAll(".side").length));
  return diff;
}

/** Brings the first edit of each side into sight, and lets the keyboard scroll a long side. */
function scrollToEdits() {
  for (const side of byId("detail").querySelectorAll(".side")) {
    if (side.scrollHeight <= side.clientHeight) continue;
    const edit = side.querySelector("del, ins") ?? side;
    side.setAttribute("tabindex", "0");
    side.scrollTop = edit.getBoundingClientRect().top - side.getBoundingClientRect().top - 2;
  }
}
