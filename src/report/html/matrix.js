// The kill matrix as a picture, with a row for each test, and what follows from it. The canvas is
// no larger than its frame, and is painted again as that scrolls.

const ROW_HEIGHT = 22;
const HEAD_HEIGHT = 50;

/** Subsuming mutants, then the other killed ones from hard to easy, then the undetected. */
function matrixColumns() {
  /** @type {(mutant: Mutant) => number} */
  const band = (mutant) => (mutant.group ? 0 : mutant.killedBy ? 1 : isDetected(mutant) ? 2 : 3);
  /** @type {(mutant: Mutant) => number[]} */
  const killers = (mutant) => mutant.killedBy ?? [-1];
  return allMutants
    .filter((mutant) => STATUSES[mutant.status].side !== "outside")
    .sort((a, b) => band(a) - band(b) || killers(a).length - killers(b).length ||
      killers(a)[0] - killers(b)[0] || (a.group ?? 0) - (b.group ?? 0));
}

/**
 * The columns and rows in sight, and where they are.
 * @typedef {{columns: Mutant[], width: number, firstColumn: number, columnCount: number,
 *   firstRow: number, rowCount: number, x: (column: number) => number,
 *   y: (row: number) => number}} Sight
 */

/** @type {(frame: HTMLElement, columns: Mutant[], width: number) => Sight} */
function sightOf(frame, columns, width) {
  const [firstColumn, firstRow] = [frame.scrollLeft / width, frame.scrollTop / ROW_HEIGHT].map(Math.floor);
  return {
    columns, width, firstColumn, firstRow,
    columnCount: Math.ceil(frame.clientWidth / width) + 1,
    rowCount: Math.min(Math.ceil(frame.clientHeight / ROW_HEIGHT), report.tests.length - firstRow),
    x: (column) => column * width - frame.scrollLeft,
    y: (row) => HEAD_HEIGHT + row * ROW_HEIGHT - frame.scrollTop,
  };
}

/** @typedef {{pen: CanvasRenderingContext2D, inks: Record<string, string>}} Brush */

/** @type {(brush: Brush, sight: Sight, column: number) => void} */
function paintColumn({ pen, inks }, sight, column) {
  const { width, firstRow, rowCount } = sight;
  const [mutant, left, gap] = [sight.columns[column], sight.x(column), width > 8 ? 2 : 1];
  /** @type {(rows: number[], ink: string, inset: number) => void} */
  const fill = (rows, ink, inset) => {
    pen.fillStyle = ink;
    const [across, down] = [(width - gap) * inset, (ROW_HEIGHT - 2) * inset];
    for (const row of rows)
      if (row >= firstRow && row < firstRow + rowCount)
        pen.fillRect(left + across, sight.y(row) + down, width - gap - 2 * across, ROW_HEIGHT - 2 - 2 * down);
  };
  const rows = Array.from({ length: rowCount }, (_, i) => firstRow + i);
  fill(rows, isUndetected(mutant) ? inks["bad-wash"] : inks.wash, 0);
  fill(mutant.reachedBy ?? [], inks.faint, 0.39);
  fill(mutant.killedBy ?? [], inks.good, 0);
}

/** @type {(brush: Brush, sight: Sight, column: number) => void} */
function paintHead({ pen, inks }, { columns, width, x }, column) {
  const mutant = columns[column];
  const middle = x(column) + width / 2 - 1;
  pen.fillStyle = isUndetected(mutant) ? inks.bad : mutant.group ? inks.ink : inks.soft;
  pen.textAlign = "center";
  pen.fillText(isUndetected(mutant) ? "!" : mutant.group ? "★" : "", middle, HEAD_HEIGHT - 9, width);
  if (width < 12) return;
  pen.save();
  pen.translate(middle, HEAD_HEIGHT - 18);
  pen.rotate(-Math.PI / 2);
  pen.textAlign = "left";
  pen.fillText(`#${mutant.index}`, 0, 0, HEAD_HEIGHT - 18);
  pen.restore();
}

/** @type {(canvas: HTMLCanvasElement, frame: HTMLElement) => Brush} */
function freshBrush(canvas, frame) {
  canvas.width = frame.clientWidth * devicePixelRatio;
  canvas.height = frame.clientHeight * devicePixelRatio;
  canvas.style.width = `${frame.clientWidth}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: `11px ${getComputedStyle(canvas).fontFamily}`, textBaseline: "middle" });
  const inks = ["ink", "soft", "faint", "wash", "good", "bad", "bad-wash"].map((name) => {
    canvas.style.color = `var(--${name})`;
    return [name, getComputedStyle(canvas).color];
  });
  return { pen, inks: Object.fromEntries(inks) };
}

/** @type {(brush: Brush, sight: Sight) => void} */
function paintMatrix(brush, sight) {
  const end = Math.min(sight.columns.length, sight.firstColumn + sight.columnCount);
  for (let column = sight.firstColumn; column < end; column++) paintColumn(brush, sight, column);
  brush.pen.clearRect(0, 0, brush.pen.canvas.width / devicePixelRatio, HEAD_HEIGHT);
  for (let column = sight.firstColumn; column < end; column++) paintHead(brush, sight, column);
}

/** @type {(mutant: Mutant, row: number) => string} */
function cellText(mutant, row) {
  const what = `#${mutant.index} ${changeText(mutant)} (${placeText(mutant)})`;
  if (!report.tests[row]) return `${what}: ${mutant.status}`;
  const verb = mutant.killedBy?.includes(row) ? "kills"
    : mutant.reachedBy?.includes(row) ? "reaches but does not kill" : "does not kill";
  return `${testLabel(report.tests[row])} ${verb} ${what}`;
}

/** Paints the matrix again, as after a change of theme. */
let repaintMatrix = () => {};

/** @type {() => HTMLElement[]} */
function matrixPicture() {
  const columns = matrixColumns();
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { role: "img", ariaLabel: "Kill matrix" }));
  const field = h("div", { style: `height:${HEAD_HEIGHT + report.tests.length * ROW_HEIGHT}px` }, canvas);
  const frame = h("div.frame", { tabIndex: 0, onscroll: () => repaintMatrix() }, field);
  const hasOneFile = report.tests.every((test) => test.file === report.tests[0].file);
  const names = h("div", {}, report.tests.map((test) =>
    h("div", { title: testLabel(test) }, (hasOneFile && test.name) || testLabel(test))));
  const caption = h("p.caption", {}, "Point at a cell to read it, or click to see its mutant.");
  const width = () => Math.max(4, Math.min(ROW_HEIGHT, Math.floor(frame.clientWidth / columns.length)));
  repaintMatrix = () => {
    if (frame.clientWidth === 0) return;
    field.style.width = `${Math.max(frame.clientWidth, columns.length * width())}px`;
    names.style.translate = `0 ${-frame.scrollTop}px`;
    paintMatrix(freshBrush(canvas, frame), sightOf(frame, columns, width()));
  };
  /** @type {(event: MouseEvent) => Mutant | undefined} */
  const pointedAt = (event) => columns[Math.floor((event.offsetX + frame.scrollLeft) / width())];
  canvas.onclick = (event) => (location.hash = pointedAt(event)?.id ?? "matrix");
  canvas.onmousemove = (event) => {
    const [mutant, y] = [pointedAt(event), event.offsetY - HEAD_HEIGHT];
    const row = y < 0 ? -1 : Math.floor((y + frame.scrollTop) / ROW_HEIGHT);
    if (mutant) caption.textContent = cellText(mutant, row);
  };
  new ResizeObserver(() => repaintMatrix()).observe(frame);
  const style = `--row:${ROW_HEIGHT}px;--head:${HEAD_HEIGHT}px`;
  return [h("div.picture", { style }, h("div.names", {}, names), frame), caption];
}

/** @type {() => HTMLElement} */
function testsCard() {
  const kept = report.tests.filter((test) => test.isKept).length;
  const idle = report.tests.filter((test) => test.ownKills === 0).length;
  /** @type {(tag: string, name: string, ...figures: string[]) => HTMLElement} */
  const row = (tag, name, ...figures) =>
    h(tag, {}, h("span.label", {}, name), figures.map((text) => h("span.figure", {}, text)));
  return card("What each test adds",
    `A small set, ${numberText(kept)} of the ${counted(report.tests.length, "test")}, kills as ` +
      `much as all. Tests that kill nothing of their own: ${numberText(idle)}. ` +
      "Any one of those could go, and the others would kill as much.",
    h("div.chart.worth", {},
      row("div.chart-row.headings", "", "kills", "of its own", "in the set"),
      firstRows(report.tests, 30, (test) =>
        row("div.chart-row", testLabel(test),
          numberText(test.kills), numberText(test.ownKills), test.isKept ? "✓" : ""))));
}

/** @type {() => HTMLElement} */
function subsumingCard() {
  const groups = groupBy(allMutants.filter((mutant) => mutant.group), (mutant) => mutant.group);
  const killed = allMutants.filter((mutant) => mutant.killedBy).length;
  /** @type {(members: Mutant[]) => HTMLElement} */
  const row = (members) => {
    const first = mutantRow(members[0]);
    if (members.length > 1) first.lastChild?.before(h("small", {}, `and ${members.length - 1} alike`));
    return first;
  };
  return card("Subsuming mutants",
    `Tests from this suite that kill these ${numberText(groups.size)} kill all ` +
      `${numberText(killed)}. Mutants are alike if the same tests kill them.`,
    h("div.rows", {}, firstRows([...groups.values()], 12, row)));
}

function drawMatrix() {
  const unknown = allMutants.filter((mutant) => isDetected(mutant) && !mutant.killedBy).length;
  const key = h("ul.legend", {},
    h("li", {}, h("span.cell.kills"), "kills"),
    allMutants.some((mutant) => mutant.reachedBy) &&
      h("li", {}, h("span.cell.reaches"), "reaches, and passes"),
    h("li", {}, h("b", {}, "★"), " subsuming"),
    h("li", {}, h("b.alarm", {}, "!"), " undetected"));
  byId("matrix").append(h("div", {},
    card("Which tests kill which mutants",
      "A row is a test and a column is a mutant. The hardest to kill come first.",
      unknown > 0 && h("p.caveat", {},
        `${counted(unknown, "detected mutant")} with no known killer: the findings leave those out.`),
      key, matrixPicture()),
    testsCard(),
    subsumingCard()));
}
