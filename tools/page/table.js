// A table that sorts, filters, and at first shows only its top.
import { bar, breakable, button, html, searchBox } from "./dom.js";
import { formatCount } from "./units.js";
/** @import { Cell, Table } from "./data.js" */

/** @typedef {{cells: Cell[], further: string[]}} Row */

const HALF_PAGE_CHARACTERS = 84;
const FIRST_ROWS = 10;
/** So few more are not worth a button. */
const SPARE_ROWS = 4;

/** @param {Cell | undefined} cell */
function cellText(cell) {
  return typeof cell === "object" ? cell[0] : (cell ?? "");
}

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
function compareCells(a, b) {
  if (typeof a === "object" && typeof b === "object") return a[1] - b[1];
  return cellText(a).localeCompare(cellText(b), "en", { numeric: true });
}

/** @param {Table} table */
function joinFurtherRows(table) {
  /** @type {Row[]} */
  const rows = [];
  for (const row of table.rows) {
    if (typeof row === "string") rows.at(-1)?.further.push(row.trim());
    else rows.push({ cells: row, further: [] });
  }
  return rows;
}

/**
 * @param {Row} row
 * @param {string} columns
 */
function drawRow(row, columns) {
  const cells = [...columns].map((column, index) => {
    const cell = row.cells[index];
    if (column === "b" && typeof cell === "object") return html("td", { class: "b" }, bar(cell[1]));
    return html(
      "td",
      { class: column },
      ...(column === "n" ? breakable(cellText(cell)) : [cellText(cell)]),
    );
  });
  cells.at(-1)?.append(...row.further.map((text) => html("div", { class: "further" }, text)));
  return html("tr", {}, ...cells);
}

/**
 * Numbers sort the greatest first, and text from A; a second click turns that round.
 * @param {Row} headings
 * @param {string} columns
 * @param {(column: number, sign: number) => void} sort
 */
function drawHeadings(headings, columns, sort) {
  const cells = [...columns].map((column) => html("th", { class: column, scope: "col" }));
  cells.forEach((cell, index) => {
    const label = cellText(headings.cells[index]);
    if (!label) return;
    const turn = () => {
      const before = cell.getAttribute("aria-sort");
      const falls = before ? before === "ascending" : columns[index] === "r";
      for (const other of cells) other.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", falls ? "descending" : "ascending");
      sort(index, falls ? -1 : 1);
    };
    cell.append(button(label, turn));
  });
  return html("thead", {}, html("tr", {}, ...cells));
}

/**
 * @param {Row} row
 * @param {string} wanted
 */
function rowHas(row, wanted) {
  return [...row.cells.map(cellText), ...row.further].join(" ").toLowerCase().includes(wanted);
}

/**
 * Whether it wants more than half of the page.
 * @param {Table} table
 */
export function isWide(table) {
  const rows = joinFurtherRows(table);
  const widths = [...table.columns].map((_, index) =>
    Math.max(...rows.map((row) => cellText(row.cells[index]).length + 2)),
  );
  return widths.reduce((sum, width) => sum + width) > HALF_PAGE_CHARACTERS;
}

/** @param {Table} table */
export function drawTable(table) {
  const rows = joinFurtherRows(table);
  const headings = table.hasHeadings ? rows.shift() : undefined;
  const isLong = rows.length > FIRST_ROWS + SPARE_ROWS && !table.columns.includes("b");
  const body = html("tbody");
  const status = html("span", { class: "hint", role: "status" });
  let wanted = "";
  let showsAll = !isLong;

  const more = button("", () => {
    showsAll = !showsAll;
    draw();
  });
  function draw() {
    const found = rows.filter((row) => rowHas(row, wanted));
    const shown = showsAll ? found : found.slice(0, FIRST_ROWS);
    body.replaceChildren(...shown.map((row) => drawRow(row, table.columns)));
    more.hidden = !isLong || found.length <= FIRST_ROWS;
    more.textContent = showsAll ? "Show fewer" : `Show ${formatCount(found.length)} rows`;
    status.textContent =
      (wanted ? `${found.length} of ${rows.length} match. ` : "") +
      (table.leftOut ? `${formatCount(table.leftOut)} more are not on this page.` : "");
  }
  /** @type {(column: number, sign: number) => void} */
  const sort = (column, sign) => {
    rows.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
    draw();
  };
  const filter = searchBox("Filter rows", (text) => {
    wanted = text;
    draw();
  });

  draw();
  const head = headings ? [drawHeadings(headings, table.columns, sort)] : [];
  const grid = html("div", { class: "scrolls" }, html("table", {}, ...head, body));
  const tools = html("div", { class: "tools" }, ...(isLong ? [filter, more] : []), status);
  return html("div", { class: "table" }, grid, ...(isLong || table.leftOut ? [tools] : []));
}
