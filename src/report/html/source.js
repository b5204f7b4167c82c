// A file's text, with marks where its mutants stand. A block of lines is plain text until it comes
// near the window, so the cost of a view does not grow with the file.

const BLOCK_LINES = 50;
const MOST_MARKS = 14;

/**
 * @typedef {{file: SourceFile, byLine: Map<number, Mutant[]>, blocks: HTMLElement[],
 *   selected?: Mutant, watcher: IntersectionObserver}} Listing
 */

/** @type {Listing | undefined} */
let listing;

/**
 * The most urgent first, and of those the narrowest.
 * @type {(a: Mutant, b: Mutant) => number}
 */
const byUrgency = (a, b) =>
  STATUSES[b.status].urgency - STATUSES[a.status].urgency || a.end - a.start - (b.end - b.start);

/** @type {(mutant: Mutant) => number} */
const markEnd = (mutant) =>
  mutant.end > mutant.start ? mutant.end : characterAt(mutant.file, mutant.start).end;

/**
 * The node of the selected mutant, and whatever else its edits replace.
 * @type {(mutant: Mutant | undefined, offset: number) => boolean}
 */
const isChangedAt = (mutant, offset) =>
  mutant !== undefined &&
  ((offset >= mutant.start && offset < markEnd(mutant)) ||
    mutant.edits.some(([start, end]) => offset >= start && offset < end));

/** @type {(listing: Listing, line: number) => HTMLElement[]} */
function lineText({ file, byLine, selected }, line) {
  const { start, end } = lineSpan(file, line);
  /** @type {(Mutant | undefined)[]} */
  const owners = new Array(end - start);
  for (const mutant of (byLine.get(line) ?? []).toSorted(byUrgency).reverse())
    owners.fill(mutant, mutant.start - start, markEnd(mutant) - start);
  const indent = start + file.text.slice(start, end).search(/\S|$/);
  /** @type {(at: number) => string} */
  const tagAt = (at) =>
    `span.${file.shades[at]}` +
    (owners[at - start] ? `.site.${owners[at - start]?.status}` : "") +
    (at >= indent && isChangedAt(selected, at) ? ".changed" : "");
  const runs = [];
  for (let from = start, to = start; from < end; from = to) {
    const [tag, owner] = [tagAt(from), owners[from - start]];
    while (to < end && owners[to - start] === owner && tagAt(to) === tag) to++;
    const onclick = owner && (() => selectNextAt(byLine.get(line) ?? [], from));
    runs.push(h(tag, { onclick }, file.text.slice(from, to)));
  }
  return runs;
}

/**
 * Clicks on one place go through the mutants that stand there.
 * @type {(mutants: Mutant[], offset: number) => void}
 */
function selectNextAt(mutants, offset) {
  if (getSelection()?.isCollapsed === false) return;
  const here = mutants.filter((each) => each.start <= offset && offset < markEnd(each));
  const current = here.sort(byUrgency).findIndex((each) => each === listing?.selected);
  select(here[(current + 1) % here.length]);
}

/** @type {(listing: Listing, line: number) => Child[]} */
function lineMarks({ byLine, selected }, line) {
  const all = byLine.get(line) ?? [];
  const urgent = new Set(all.toSorted(byUrgency).slice(0, MOST_MARKS));
  const shown = all.filter((mutant) => urgent.has(mutant) || mutant === selected);
  const marks = shown.map((mutant) => {
    const title = `#${mutant.parts ?? mutant.index} ${mutant.status}: ${changeText(mutant)}`;
    const tag = `a.mark.${markClasses(mutant)}${mutant === selected ? ".selected" : ""}`;
    return h(tag, { href: linkTo(mutant), title, ariaLabel: title });
  });
  const left = all.find((mutant) => !shown.includes(mutant));
  return [...marks, left && h("a.rest", { href: linkTo(left) }, `+${all.length - shown.length}`)];
}

/** @type {(listing: Listing, line: number) => HTMLElement} */
function drawLine(listing, line) {
  const mutants = listing.byLine.get(line) ?? [];
  const row = h(
    "div.line",
    {},
    h("code", {}, lineText(listing, line)),
    mutants.length > 0 && h("span.marks", {}, lineMarks(listing, line)),
  );
  row.dataset.line = String(line);
  row.classList.toggle("missed", mutants.some(isUndetected));
  row.classList.toggle("current", listing.selected?.line === line);
  return row;
}

/** @type {(file: SourceFile, block: number) => number[]} */
function linesOfBlock(file, block) {
  const length = Math.min(BLOCK_LINES, lineStarts(file).length - block * BLOCK_LINES);
  return Array.from({ length }, (_, i) => block * BLOCK_LINES + i + 1);
}

/** @type {(line: number) => number} */
const blockOf = (line) => Math.floor((line - 1) / BLOCK_LINES);

/** @type {(listing: Listing, number: number) => void} */
function drawBlock(listing, number) {
  const block = listing.blocks[number];
  listing.watcher.unobserve(block);
  block.classList.remove("plain");
  block.replaceChildren(...linesOfBlock(listing.file, number).map((n) => drawLine(listing, n)));
}

/** @type {(file: SourceFile, number: number) => HTMLElement} */
function plainBlock(file, number) {
  const starts = lineStarts(file);
  const text = file.text.slice(starts[number * BLOCK_LINES], starts[(number + 1) * BLOCK_LINES]);
  return h("div.block.plain", {}, text);
}

/** @type {(file: SourceFile, shown: Mutant[]) => void} */
function drawListing(file, shown) {
  listing?.watcher.disconnect();
  const length = blockOf(lineStarts(file).length) + 1;
  const blocks = Array.from({ length }, (_, number) => plainBlock(file, number));
  /** @type {IntersectionObserverCallback} */
  const drawNear = (entries) => {
    for (const { isIntersecting, target } of entries)
      if (isIntersecting) drawBlock(fresh, blocks.indexOf(/** @type {HTMLElement} */ (target)));
  };
  const watcher = new IntersectionObserver(drawNear, { root: byId("listing"), rootMargin: "50%" });
  const byLine = groupBy(
    shown.filter((mutant) => mutant.file === file),
    (mutant) => mutant.line,
  );
  const fresh = { file, byLine, blocks, watcher };
  if (listing?.file !== file) byId("listing").scrollTop = 0;
  listing = fresh;
  byId("listing").replaceChildren(h("div", {}, blocks));
  for (const block of blocks) watcher.observe(block);
  drawBlock(fresh, 0);
}

/** @type {(mutant: Mutant | undefined) => number[]} */
function blocksTouched(mutant) {
  if (!mutant) return [];
  const offsets = [mutant.start, mutant.end, ...mutant.edits.flatMap(([from, to]) => [from, to])];
  const [first, last] = [Math.min(...offsets), Math.max(...offsets)].map((offset) =>
    blockOf(lineAt(mutant.file, offset)),
  );
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** @type {(listing: Listing, mutant: Mutant | undefined) => void} */
function markSelected(listing, mutant) {
  const touched = new Set([...blocksTouched(listing.selected), ...blocksTouched(mutant)]);
  const hasFocus = byId("listing").matches(":focus-within");
  listing.selected = mutant;
  for (const number of touched) {
    const holdsMutant = mutant && number === blockOf(mutant.line);
    if (holdsMutant || !listing.blocks[number].matches(".plain")) drawBlock(listing, number);
  }
  byId("listing").querySelector(".changed")?.scrollIntoView({ block: "nearest" });
  /** @type {HTMLElement | null} */
  const mark = byId("listing").querySelector(".selected");
  if (hasFocus) (mark ?? byId("listing")).focus({ preventScroll: true }); // Its mark was redrawn.
}
