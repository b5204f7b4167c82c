// The kill matrix as a picture: a row for each test, a column for each mutant. It is shrunk to fit
// its frame; zoomed in, the canvas keeps that size and is painted again as the frame scrolls.

/** In pixels: a cell at full size, the smallest that has a label, and the labels of the columns. */
const [FULL_CELL, LABELLED_CELL, HEAD_HEIGHT] = [22, 12, 50];

/**
 * `left` and `top` are how far the frame is scrolled.
 * @typedef {{columns: Mutant[], width: number, height: number, left: number, top: number}} Grid
 * @typedef {{pen: CanvasRenderingContext2D, inks: Record<string, string>}} Brush
 */

/** @type {(columns: Mutant[], frame: HTMLElement, isZoomed: boolean) => Grid} */
function gridOf(columns, frame, isZoomed) {
  /** @type {(room: number, count: number) => number} */
  const size = (room, count) => (isZoomed ? FULL_CELL : Math.min(FULL_CELL, room / count));
  const width = size(frame.clientWidth, columns.length);
  const height = size(Math.floor(0.6 * innerHeight) - HEAD_HEIGHT, report.tests.length);
  return { columns, width, height, left: frame.scrollLeft, top: frame.scrollTop };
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
  pen.fillText(`#${mutant.index}`, 9, 0, HEAD_HEIGHT - 18);
  pen.restore();
}

/** @type {(brush: Brush, grid: Grid, frame: HTMLElement) => void} */
function paintGrid(brush, grid, frame) {
  const { columns, width, height, left, top } = grid;
  const first = Math.floor(left / width);
  const inSight = columns.slice(first, Math.ceil((left + frame.clientWidth) / width));
  /** @type {(paint: (x: number, mutant: Mutant) => void) => void} */
  const eachColumn = (paint) =>
    inSight.forEach((each, i) => paint((first + i) * width - left, each));
  const isRoomy = Math.min(width, height) > 6;
  const rows = [...report.tests.keys()].slice(top / height, (top + frame.clientHeight) / height);
  /** Where cells are too small to tell apart, one as high as the matrix is their ground. */
  const ground = isRoomy ? grid : { ...grid, height: height * report.tests.length };
  eachColumn((x, mutant) => {
    paintCells(
      brush,
      ground,
      x,
      isRoomy ? rows : [0],
      isUndetected(mutant) ? "bad-wash" : "wash",
      0,
    );
    if (isRoomy) paintCells(brush, grid, x, mutant.reachedBy ?? [], "faint", 0.39);
  });
  eachColumn((x, mutant) => paintCells(brush, grid, x, mutant.killedBy ?? [], "good", 0));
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
  const inks = ["ink", "soft", "faint", "wash", "good", "bad", "bad-wash"].map((name) => {
    canvas.style.color = `var(--${name})`;
    return [name, getComputedStyle(canvas).color];
  });
  return { pen, inks: Object.fromEntries(inks) };
}

/** @type {(grid: Grid, event: MouseEvent) => {column: number, row: number}} */
const cellAt = ({ width, height, left, top }, { offsetX, offsetY }) => ({
  column: Math.floor((offsetX + left) / width),
  row: offsetY < HEAD_HEIGHT ? -1 : Math.floor((offsetY - HEAD_HEIGHT + top) / height),
});

/** @type {(mutant: Mutant, row: number) => string} */
function cellText(mutant, row) {
  const what = `#${mutant.index} ${changeText(mutant)} (${placeText(mutant)})`;
  if (!report.tests[row]) return `${what}: ${mutant.status}`;
  const miss = mutant.reachedBy?.includes(row) ? "reaches but does not kill" : "does not kill";
  return `${report.tests[row].title} ${mutant.killedBy?.includes(row) ? "kills" : miss} ${what}`;
}

function testNames() {
  const hasOneFile = report.tests.every((test) => test.file === report.tests[0].file);
  return report.tests.map(({ title, name }) => h("div", { title }, (hasOneFile && name) || title));
}

/** Paints the matrix again, as after a change of theme. */
let repaintMatrix = () => {};

/** @type {(columns: Mutant[]) => HTMLElement[]} */
function matrixPicture(columns) {
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { ariaLabel: "Kill matrix" }));
  const zoom = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", id: "zoom" }));
  const [field, names] = [h("div", {}, canvas), h("div", {}, testNames())];
  const frame = h("div.frame", { tabIndex: 0 }, field);
  const caption = h("span", {}, "Point at a cell to read it, or click to see its mutant.");
  const grid = () => gridOf(columns, frame, zoom.checked);
  repaintMatrix = () => {
    if (frame.clientWidth === 0) return;
    const { width, height } = grid();
    frame.classList.toggle("zoomed", zoom.checked);
    field.style.width = `${Math.max(frame.clientWidth, columns.length * width)}px`;
    field.style.height = `${HEAD_HEIGHT + report.tests.length * height}px`;
    names.hidden = height < LABELLED_CELL;
    names.style.cssText = `line-height:${height}px;translate:0 ${-frame.scrollTop}px`;
    paintGrid(freshBrush(canvas, frame), grid(), frame);
  };
  canvas.onmousemove = (event) => {
    const { column, row } = cellAt(grid(), event);
    if (columns[column]) caption.textContent = cellText(columns[column], row);
  };
  canvas.onclick = (event) =>
    (location.hash = columns[cellAt(grid(), event).column]?.id ?? "matrix");
  frame.onscroll = zoom.onchange = repaintMatrix;
  new ResizeObserver(() => requestAnimationFrame(repaintMatrix)).observe(frame);
  return [
    h("div.picture", { style: `--head:${HEAD_HEIGHT}px` }, h("div.names", {}, names), frame),
    h("p.caption", {}, caption, h("label", {}, zoom, "Full size")),
  ];
}
