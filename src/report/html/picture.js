// The kill matrix as a picture: a row for each test, a column for each mutant. It is shrunk to fit
// its frame; zoomed in, the canvas keeps that size and is painted again as the frame scrolls.

/** In pixels: a cell at full size, the smallest that has a label, and the labels of the columns. */
const [FULL_CELL, LABELLED_CELL, HEAD_HEIGHT] = [22, 12, 50];

/**
 * `rowOf` has the row of each test that is shown.
 * `left` and `top` are how far the frame is scrolled.
 * @typedef {{columns: Mutant[], rowOf: Map<number, number>, width: number, height: number,
 *   left: number, top: number}} Grid
 * @typedef {{pen: CanvasRenderingContext2D, inks: Record<string, string>}} Brush
 * @typedef {{column: number, row: number}} Cell
 */

/** @type {(columns: Mutant[], tests: Test[], frame: HTMLElement, isZoomed: boolean) => Grid} */
function gridOf(columns, tests, frame, isZoomed) {
  /** @type {(room: number, count: number) => number} */
  const size = (room, count) => (isZoomed ? FULL_CELL : Math.min(FULL_CELL, room / count));
  const width = size(frame.clientWidth, columns.length);
  const height = size(Math.floor(0.6 * innerHeight) - HEAD_HEIGHT, tests.length);
  const rowOf = new Map(tests.map(({ number }, row) => [number, row]));
  return { columns, rowOf, width, height, left: frame.scrollLeft, top: frame.scrollTop };
}

/**
 * `inset` is the share of a cell that is left out on each side.
 * @type {(brush: Brush, grid: Grid, x: number, rows: number[], ink: string, inset: number) => void}
 */
function paintCells({ pen, inks }, { width, height, top }, x, rows, ink, inset) {
  const [across, down] = [width, height].map((size) => Math.max(1, size - (size > 6 ? 2 : 0)));
  pen.fillStyle = inks[ink];
  for (const row of rows) {
    const y = HEAD_HEIGHT + row * height - top;
    const scale = 1 - 2 * inset;
    pen.fillRect(x + across * inset, y + down * inset, across * scale, down * scale);
  }
}

/**
 * Columns too narrow for a label get a rule, with one sign at its outer end.
 * @type {(brush: Brush, grid: Grid, x: number, mutant: Mutant) => void}
 */
function paintHead({ pen, inks }, { columns, width }, x, mutant) {
  const sign = isUndetected(mutant) ? "!" : mutant.group ? "★" : "";
  pen.fillStyle = isUndetected(mutant) ? inks.bad : mutant.group ? inks.ink : inks.soft;
  if (width < LABELLED_CELL) {
    if (sign) pen.fillRect(x, HEAD_HEIGHT - 8, Math.ceil(width), 4);
    if (mutant === (mutant.group ? columns[0] : columns.at(-1)))
      pen.fillText(sign, mutant.group ? x : x + width - 6, HEAD_HEIGHT - 17);
    return;
  }
  pen.save();
  pen.translate(x + width / 2 - 1, HEAD_HEIGHT - 9);
  pen.fillText(sign, -pen.measureText(sign).width / 2, 0);
  pen.rotate(-Math.PI / 2);
  pen.fillText(`#${mutant.parts ?? mutant.index}`, 9, 0, HEAD_HEIGHT - 18);
  pen.restore();
}

/** @type {(brush: Brush, grid: Grid, frame: HTMLElement) => void} */
function paintGrid(brush, grid, frame) {
  const { columns, rowOf, width, height, left, top } = grid;
  const first = Math.floor(left / width);
  const inSight = columns.slice(first, Math.ceil((left + frame.clientWidth) / width));
  /** @type {(paint: (x: number, mutant: Mutant) => void) => void} */
  const eachColumn = (paint) =>
    inSight.forEach((each, i) => paint((first + i) * width - left, each));
  const isRoomy = Math.min(width, height) > 6;
  const rows = [...rowOf.values()].slice(top / height, (top + frame.clientHeight) / height);
  /** @type {(tests?: number[]) => number[]} */
  const rowsOf = (tests = []) => tests.flatMap((number) => rowOf.get(number) ?? []);
  /** Where cells are too small to tell apart, one as high as the matrix is their ground. */
  const ground = isRoomy ? grid : { ...grid, height: height * rowOf.size };
  eachColumn((x, mutant) => {
    paintCells(
      brush,
      ground,
      x,
      isRoomy ? rows : [0],
      isUndetected(mutant) ? "bad-wash" : "wash",
      0,
    );
    if (isRoomy) paintCells(brush, grid, x, rowsOf(mutant.reachedBy), "faint", 0.39);
  });
  eachColumn((x, mutant) => paintCells(brush, grid, x, rowsOf(mutant.killedBy), "good", 0));
  brush.pen.clearRect(0, 0, frame.clientWidth, HEAD_HEIGHT);
  eachColumn((x, mutant) => paintHead(brush, grid, x, mutant));
}

/** @type {(canvas: HTMLCanvasElement, frame: HTMLElement) => Brush} */
function freshBrush(canvas, frame) {
  canvas.width = frame.clientWidth * devicePixelRatio;
  canvas.height = frame.clientHeight * devicePixelRatio;
  canvas.style.width = `${frame.clientWidth}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  pen.textBaseline = "middle";
  const inks = ["ink", "accent", "soft", "faint", "wash", "good", "bad", "bad-wash"].map((name) => {
    canvas.style.color = `var(--${name})`;
    return [name, getComputedStyle(canvas).color];
  });
  return { pen, inks: Object.fromEntries(inks) };
}

/** @type {(grid: Grid, event: MouseEvent) => Cell} */
const cellAt = ({ width, height, left, top }, { offsetX, offsetY }) => ({
  column: Math.floor((offsetX + left) / width),
  row: offsetY < HEAD_HEIGHT ? -1 : Math.floor((offsetY - HEAD_HEIGHT + top) / height),
});

/** @type {(brush: Brush, grid: Grid, cell: Cell) => void} */
function paintCursor({ pen, inks }, { width, height, left, top }, { column, row }) {
  Object.assign(pen, { strokeStyle: inks.accent, lineWidth: 2 });
  pen.strokeRect(column * width - left - 1, HEAD_HEIGHT + row * height - top - 1, width, height);
}

/**
 * A test that did not kill a detected mutant may never have run on it.
 * @type {(mutant: Mutant, test: Test | undefined) => string}
 */
function cellText(mutant, test) {
  const what = `#${mutant.parts ?? mutant.index} ${changeText(mutant)} (${placeText(mutant)})`;
  if (!test) return `${what}: ${mutant.status}`;
  if (mutant.killedBy?.includes(test.number)) return `${test.title} kills ${what}`;
  if (isDetected(mutant)) return `${test.title} was not seen to kill ${what}`;
  const miss = mutant.reachedBy?.includes(test.number) ? "reaches but does" : "does";
  return `${test.title} ${miss} not kill ${what}`;
}

/** @type {(tests: Test[]) => HTMLElement[]} */
function testNames(tests) {
  const hasOneFile = tests.every((test) => test.file === tests[0].file);
  return tests.map(({ title, name }) =>
    h("div", { title }, h("bdi", {}, (hasOneFile && name) || title)),
  );
}

/** @type {Record<string, [across: number, down: number]>} */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -10],
  PageDown: [0, 10],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @type {(number: number, least: number, most: number) => number} */
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));

/** @type {(frame: HTMLElement, grid: Grid, cell: Cell) => void} */
function scrollToCell(frame, { width, height, left, top }, { column, row }) {
  frame.scrollTo(
    clamp(left, (column + 1) * width - frame.clientWidth, column * width),
    clamp(top, HEAD_HEIGHT + (row + 1) * height - frame.clientHeight, row * height),
  );
}

/** Paints the matrix again, as after a change of theme. */
let repaintMatrix = () => {};
const frameWatcher = new ResizeObserver(() => requestAnimationFrame(() => repaintMatrix()));

/** @type {(columns: Mutant[], tests: Test[]) => HTMLElement[]} */
function matrixPicture(columns, tests) {
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas"));
  const zoom = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", id: "zoom" }));
  const [field, names] = [h("div", {}, canvas), h("div", {}, testNames(tests))];
  const frame = h(
    "div.frame",
    { tabIndex: 0, role: "application", ariaLabel: "Kill matrix" },
    field,
  );
  const advice = "Point at a cell, or use the arrow keys. A click or Enter opens its mutant.";
  const caption = h("span", { ariaLive: "polite" }, advice);
  const grid = () => gridOf(columns, tests, frame, zoom.checked);
  const cursor = { column: 0, row: 0 };
  /** @type {(cell: Cell) => void} */
  const describe = ({ column, row }) => {
    if (columns[column]) caption.textContent = cellText(columns[column], tests[row]);
  };
  /** @type {(cell: Cell) => void} */
  const openMutant = ({ column }) => void (columns[column] && (location.hash = columns[column].id));
  repaintMatrix = () => {
    if (frame.clientWidth === 0) return;
    const { width, height } = grid();
    frame.classList.toggle("zoomed", zoom.checked);
    field.style.width = `${Math.max(frame.clientWidth, columns.length * width)}px`;
    field.style.height = `${HEAD_HEIGHT + tests.length * height}px`;
    names.hidden = height < LABELLED_CELL;
    names.style.cssText = `line-height:${height}px;translate:0 ${-frame.scrollTop}px`;
    const brush = freshBrush(canvas, frame);
    paintGrid(brush, grid(), frame);
    if (frame.matches(":focus-visible")) paintCursor(brush, grid(), cursor);
  };
  canvas.onmousemove = (event) => describe(cellAt(grid(), event));
  canvas.onclick = (event) => openMutant(cellAt(grid(), event));
  frame.onkeydown = (event) => {
    if (event.key === "Enter") openMutant(cursor);
    if (!(event.key in MOVES) || event.altKey) return;
    event.preventDefault();
    cursor.column = clamp(cursor.column + MOVES[event.key][0], 0, columns.length - 1);
    cursor.row = clamp(cursor.row + MOVES[event.key][1], 0, tests.length - 1);
    scrollToCell(frame, grid(), cursor);
    describe(cursor);
    repaintMatrix();
  };
  frame.onscroll = frame.onfocus = frame.onblur = repaintMatrix;
  zoom.checked = setting("zoom") !== "";
  zoom.onchange = () => {
    changeSetting("zoom", zoom.checked ? "full" : "");
    repaintMatrix();
  };
  frameWatcher.disconnect();
  frameWatcher.observe(frame);
  return [
    h("div.picture", { style: `--head:${HEAD_HEIGHT}px` }, h("div.names", {}, names), frame),
    h("p.caption", {}, caption, h("label", {}, zoom, "Full size")),
  ];
}
