// The results, and what every view needs. The scripts are joined into one module, this one first.
// Users' text reaches the page only as text nodes and property values, never as markup.

/**
 * Offsets count UTF-16 units. A file has a shade for each unit, and `word` is its path for a shell.
 * @typedef {[start: number, end: number, text: string]} Edit
 * @typedef {{id: string, index: number, parts?: string, line: number, column: number,
 *   mutator: number,
 *   function: number, status: string, description: string, start: number, end: number,
 *   edits: Edit[], reason?: string, killedBy?: number[], reachedBy?: number[],
 *   differsIn?: number[], accepted?: string, group?: number, gap?: number, cause?: string,
 *   file: SourceFile}} Mutant
 * @typedef {{file: string, text: string}} Check
 * @typedef {{rank: number, place: string, cause: string, check?: Check, mutants: Mutant[]}} Gap
 * @typedef {{path: string, word: string, score: string, text: string, shades: string,
 *   mutants: Mutant[], functions: {name: string, score: string}[],
 *   lineStarts?: number[]}} SourceFile
 * @typedef {{name: string, score: string, summary?: string, survivor: string}} Mutator
 * @typedef {{title: string, file: string, name: string, kills: number, ownKills: number,
 *   isKept: boolean, number: number}} Test
 * @typedef {{place: string, change: string, isGone: boolean}} Outdated
 * @typedef {{version: string, hasRun: boolean, hasMatrix: boolean, hasAcceptedFile: boolean,
 *   score: string, numbering: string, from: string, unread: string, notes: string[],
 *   outdated: Outdated[], files: SourceFile[], mutators: Mutator[], checkNote: string,
 *   gaps: Gap[], tests: Test[]}} Report
 * @typedef {Node | string | false | undefined} Child
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Report} */
const report = JSON.parse(byId("data").textContent ?? "");
const { hasRun } = report;

/**
 * In the order of bars and legends. Where marks overlap, the higher `urgency` shows.
 * @type {Record<string, {side: string, urgency: number, meaning: string}>}
 */
const STATUSES = {
  killed: { side: "detected", urgency: 1, meaning: "A test failed." },
  timeout: { side: "detected", urgency: 1, meaning: "The tests did not finish." },
  "out-of-memory": { side: "detected", urgency: 1, meaning: "The tests outgrew the memory cap." },
  survived: { side: "undetected", urgency: 4, meaning: "Every test passed with this change." },
  "no-coverage": { side: "undetected", urgency: 3, meaning: "No test reaches this code." },
  "compile-error": { side: "outside", urgency: 0, meaning: "The changed code does not compile." },
  pruned: { side: "outside", urgency: 0, meaning: "Left out as not worth testing." },
  pending: { side: "outside", urgency: 2, meaning: "Not yet tested." },
};

for (const file of report.files) {
  for (const mutant of file.mutants) mutant.file = file;
  file.mutants.sort((a, b) => a.start - b.start || a.index - b.index);
}

/** In reading order. */
const allMutants = report.files.flatMap((file) => file.mutants);

report.tests.forEach((test, number) => (test.number = number));

for (const gap of report.gaps) gap.mutants = [];
for (const mutant of allMutants) if (mutant.gap) report.gaps[mutant.gap - 1].mutants.push(mutant);

/** @type {(mutant: Mutant) => boolean} */
const isUndetected = (mutant) => STATUSES[mutant.status].side === "undetected";
/** @type {(mutant: Mutant) => boolean} */
const isDetected = (mutant) => STATUSES[mutant.status].side === "detected";
/** @type {(mutant: Mutant) => boolean} */
const isAccepted = (mutant) => mutant.accepted !== undefined;

/** Until then, a test that has killed nothing may yet be the only one to kill some mutant. */
const isFinished = allMutants.every(({ status }) => status !== "pending");

const newGaps = report.gaps.filter(({ mutants }) => !isAccepted(mutants[0]));
const gapNoun = report.hasAcceptedFile ? "new gap" : "gap";

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** @typedef {{counts: [string, number][], detected: number, undetected: number}} Tally */

/** @type {(mutants: Mutant[]) => Tally} */
function tally(mutants) {
  const groups = groupBy(mutants, (mutant) => mutant.status);
  return {
    counts: Object.keys(STATUSES)
      .filter((status) => groups.has(status))
      .map((status) => [status, groups.get(status)?.length ?? 0]),
    detected: mutants.filter(isDetected).length,
    undetected: mutants.filter(isUndetected).length,
  };
}

const numberText = new Intl.NumberFormat("en").format;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(mutant: Mutant) => string} */
const placeText = (mutant) => `${mutant.file.path}:${mutant.line}:${mutant.column}`;

/**
 * Before, an arrow, and after. The code's own arrows, as in a type, leave a description whole.
 * @type {(mutant: Mutant) => string[]}
 */
function changeParts({ description }) {
  const parts = description.split(/ (<?->)(?= )/);
  return parts.length === 3 ? [parts[0], parts[1] === "->" ? " →" : " ↔", parts[2]] : [description];
}

/** @type {(mutant: Mutant) => string} */
const changeText = (mutant) => changeParts(mutant).join("");

/**
 * Line n, without its ending, counting from 1.
 * @type {(file: SourceFile, line: number) => {start: number, end: number}}
 */
function lineSpan(file, line) {
  const starts = lineStarts(file);
  const start = starts[line - 1];
  let end = starts[line] ?? file.text.length;
  while (end > start && "\r\n".includes(file.text[end - 1])) end--;
  return { start, end };
}

/** @type {(file: SourceFile) => number[]} */
function lineStarts(file) {
  file.lineStarts ??= [0].concat(
    Array.from(
      file.text.matchAll(/(?:\r\n|\r(?!\n)|\n)(?!$)/g),
      (end) => end.index + end[0].length,
    ),
  );
  return file.lineStarts;
}

/** @type {(file: SourceFile, offset: number) => number} */
const lineAt = (file, offset) => lineStarts(file).findLastIndex((start) => start <= offset) + 1;

const graphemes = new Intl.Segmenter();

/**
 * Gives the character, as a reader sees it, that holds the offset. An emoji has many units.
 * @type {(file: SourceFile, offset: number) => {start: number, end: number}}
 */
function characterAt({ text }, offset) {
  const from = Math.max(0, offset - 32);
  const found = graphemes.segment(text.slice(from, offset + 32)).containing(offset - from);
  const start = found ? from + found.index : offset;
  return { start, end: start + (found?.segment.length ?? 0) };
}

/**
 * Makes an element, as in h("a.mark.killed", { href }, "text").
 * @type {(tag: string, properties?: object, ...children: (Child | Child[])[]) => HTMLElement}
 */
function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * Code with a button that copies it.
 * @type {(tag: string, text: string) => HTMLElement}
 */
function copyBox(tag, text) {
  const onclick = async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  };
  const button = h("button", { onclick }, "Copy");
  return h(tag, {}, h("code", {}, text), isSecureContext && button);
}

/** @type {(text: string) => HTMLElement} */
const commandBox = (text) => copyBox("div.command.copyable", text);

/** @type {(status: string) => HTMLElement} */
const glyph = (status) => h(`span.mark.${status}`, { ariaHidden: "true" });

/** @type {(mutant: Mutant) => string} */
const markClasses = (mutant) => mutant.status + (isAccepted(mutant) ? ".accepted" : "");

/**
 * The mutant's line, or the part of it that is near, with the changed code marked.
 * @type {(mutant: Mutant) => HTMLElement}
 */
function contextOf({ file, line, start, end }) {
  const span = lineSpan(file, line);
  const from = characterAt(file, Math.max(span.start, start - 30)).start;
  const to = Math.min(span.end, end);
  const isCut = file.text.slice(span.start, from).trim() !== "";
  return h(
    "code.context",
    {},
    (isCut ? "…" : "") + file.text.slice(from, start).trimStart(),
    h("b", {}, file.text.slice(start, to)),
    file.text.slice(to, characterAt(file, Math.min(span.end, to + 80)).start),
  );
}

/** @type {(mutant: Mutant) => HTMLElement} */
const mutantRow = (mutant) =>
  h(
    "a.mutant-row",
    { href: `#${mutant.id}` },
    h(`span.mark.${markClasses(mutant)}`, { role: "img", ariaLabel: mutant.status }),
    h(
      "code",
      {},
      changeParts(mutant).map((part, i) => h(i === 1 ? "span.arrow" : "span", {}, part)),
    ),
    contextOf(mutant),
    h("small", {}, placeText(mutant)),
  );

/**
 * The first rows, and a button that brings more, so that no list makes the page slow.
 * @template T
 * @param {T[]} items
 * @param {number} count
 * @param {(item: T) => HTMLElement} rowOf
 * @param {(button: HTMLElement) => HTMLElement} buttonRow
 * @returns {HTMLElement[]}
 */
function firstRows(items, count, rowOf, buttonRow = (button) => button) {
  if (items.length <= count + 1) return items.map(rowOf); // the button would take a row too
  const rest = items.slice(count);
  const onclick = () => {
    const rows = firstRows(rest, 500, rowOf, buttonRow);
    more.replaceWith(...rows);
    if (rows[0].tabIndex < 0) rows[0].tabIndex = -1; // The keyboard goes on from the first new row.
    rows[0].focus();
  };
  const more = buttonRow(h("button.more", { onclick }, `${numberText(rest.length)} more`));
  return [...items.slice(0, count).map(rowOf), more];
}

/** @type {(text: string | false) => Child} */
const caveat = (text) => text && h("p.caveat", {}, text);

/** @type {(title: string, lead: string, ...children: (Child | Child[])[]) => HTMLElement} */
const card = (title, lead, ...children) =>
  h("section.card", {}, h("h2", {}, title), lead && h("p.lead", {}, lead), ...children);
