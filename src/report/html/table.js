// Tables that a click on a heading sorts.

/**
 * A column without a `key` does not sort. A row with no value for the key comes last.
 * @template T
 * @typedef {{title: string, kind: string, cell: (row: T) => Child | Child[],
 *   key?: (row: T) => number | string | undefined}} Column
 */

const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/**
 * An order is a column's title, after a minus if the greatest comes first.
 * @template T
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 * @param {string} order
 * @returns {T[]}
 */
function sortedRows(rows, columns, order) {
  const key = columns.find(({ title }) => title === order.replace(/^-/, ""))?.key;
  if (!key) return rows;
  return rows.toSorted((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    const sign = order.startsWith("-") ? -1 : 1;
    return sign * (typeof a === "string" ? compareNames(a, String(b)) : a - Number(b));
  });
}

/**
 * @template T
 * @param {string} title
 * @param {(row: T) => number} count
 * @returns {Column<T>}
 */
const countColumn = (title, count) => ({
  title,
  kind: "figure count",
  cell: (row) => numberText(count(row)),
  key: count,
});

/**
 * Gives an empty table, and the function that fills it with rows that are in the given order.
 * @template T
 * @param {Column<T>[]} columns
 * @param {(order: string) => void} onSort
 * @returns {[HTMLElement, (rows: T[], order: string) => void]}
 */
function sortableTable(columns, onSort) {
  let current = "";
  const headings = columns.map(({ title, kind, key }) => {
    const [first, second] = kind.includes("count") ? [`-${title}`, title] : [title, `-${title}`];
    const onclick = () => onSort(current === first ? second : first);
    const label = key ? h("button", { onclick }, title) : h("span.unseen", {}, title);
    return h("th", { className: kind, scope: "col" }, label);
  });
  /** @type {(row: T) => HTMLElement} */
  const rowOf = (row) =>
    h(
      "tr",
      {},
      columns.map(({ kind, cell }) => h("td", { className: kind }, cell(row))),
    );
  /** @type {(button: HTMLElement) => HTMLElement} */
  const buttonRow = (button) => h("tr", {}, h("td", { colSpan: columns.length }, button));
  const body = h("tbody");
  /** @type {(rows: T[], order: string) => void} */
  const fill = (rows, order) => {
    current = order;
    columns.forEach(({ title }, i) => {
      headings[i].ariaSort = { [title]: "ascending", [`-${title}`]: "descending" }[order] ?? null;
    });
    body.replaceChildren(...firstRows(rows, 15, rowOf, buttonRow));
  };
  return [h("table", {}, h("thead", {}, h("tr", {}, headings)), body), fill];
}
