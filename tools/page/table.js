// A table that sorts, filters, and at first shows only its top.
import { change, choice, link, watch } from "./address.js";
import { bar, breakable, button, html } from "./dom.js";
import { findMatches, keysOfSearch, queryOf, searchBox } from "./search.js";
import { formatCount } from "./units.js";
/** @import { Changes } from "./address.js" */
/** @import { Cell, Table } from "./data.js" */

/** @typedef {{cells: Cell[], further: string[]}} Row */
/**
 * @typedef {object} TablePlace
 * @property {string} id
 * @property {string} command that prints the table
 * @property {(time: number) => Changes | undefined} showing the way to a moment in the timeline
 * @property {{keys: string[], has: (cells: Cell[]) => boolean}} [narrowing] by keys of the view
 */

const HALF_PAGE_CHARACTERS = 74;
const FIRST_ROWS = 10;
/** So few more are not worth a button, and a browser is slow to lay out more than the last. */
const SPARE_ROWS = 4;
const FURTHER_ROWS = 500;
/** No other unit has three decimals. */
const MOMENT = /^\d+\.\d{3} s$/;

/** @param {Cell | undefined} cell */
function cellText(cell) {
  return typeof cell === "object" ? cell[0] : (cell ?? "");
}

/** @param {Row} row */
function rowText(row) {
  return [...row.cells.map(cellText), ...row.further].join(" ");
}

/**
 * In a column of numbers, text is less than any.
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
function compareCells(a, b) {
  if (typeof a === "object") return typeof b === "object" ? a[1] - b[1] : 1;
  return typeof b === "object" ? -1 : (a ?? "").localeCompare(b ?? "", "en", { numeric: true });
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

class TableView {
  /**
   * @param {Table} table
   * @param {TablePlace} place
   */
  constructor(table, place) {
    const { id } = place;
    this.table = table;
    this.place = place;
    this.rows = joinFurtherRows(table);
    const headings = table.hasHeadings ? this.rows.shift() : undefined;
    this.headings = headings?.cells.map((cell, index) => this.drawHeading(cellText(cell), index));
    this.isLong = this.rows.length > FIRST_ROWS + SPARE_ROWS;
    this.body = html("tbody");
    this.status = html("span", { class: "hint", role: "status" });
    this.more = button("", () => change({ [`${id}.rows`]: this.limit + FURTHER_ROWS }));
    this.fewer = button("Show fewer", () => change({ [`${id}.rows`]: null, at: id }));
    const head = this.headings ? html("thead", {}, html("tr", {}, ...this.headings)) : "";
    this.grid = html("div", { class: "scrolls" }, html("table", {}, head, this.body));
    const keys = [
      ...keysOfSearch(id),
      `${id}.sort`,
      `${id}.rows`,
      ...(place.narrowing?.keys ?? []),
    ];
    watch(keys, () => this.draw());
  }

  get limit() {
    const first = this.table.columns.includes("b") && !this.hasNames ? FURTHER_ROWS : FIRST_ROWS;
    return this.isLong ? Number(choice(`${this.place.id}.rows`)) || first : Infinity;
  }

  /** Or sentences, after more than a label. */
  get hasNames() {
    return /n|..w/.test(this.table.columns);
  }

  /** The column that it is sorted by, from 1, and negative if the greatest comes first; or 0. */
  get order() {
    return Math.trunc(Number(choice(`${this.place.id}.sort`))) || 0;
  }

  /**
   * Numbers sort the greatest first, and text from A; a second click turns that round.
   * @param {string} label
   * @param {number} index
   */
  drawHeading(label, index) {
    const column = this.table.columns[index];
    const sort = () => {
      const first = column === "r" ? -(index + 1) : index + 1;
      change({ [`${this.place.id}.sort`]: this.order === first ? -first : first });
    };
    return html("th", { class: column, scope: "col" }, label && button(label, sort));
  }

  /**
   * @param {Cell | undefined} cell
   * @param {string} column
   */
  drawCell(cell, column) {
    if (typeof cell !== "object")
      return "nw".includes(column) ? breakable(cell ?? "") : [cell ?? ""];
    const showing = MOMENT.test(cell[0]) && this.place.showing(cell[1]);
    return [column === "b" ? bar(cell[1]) : showing ? link(showing, cell[0]) : cell[0]];
  }

  /**
   * @param {Row} row
   * @param {boolean} isMarked
   */
  drawRow(row, isMarked) {
    const cells = [...this.table.columns].map((column, index) =>
      html("td", { class: column }, ...this.drawCell(row.cells[index], column)),
    );
    for (const text of row.further)
      cells
        .at(-1)
        ?.append(html("div", { class: "further" }, ...breakable(text.replaceAll(" -> ", " → "))));
    return html("tr", isMarked ? { class: "marked" } : {}, ...cells);
  }

  /** @param {Row[]} rows */
  sorted(rows) {
    const [column, sign] = [Math.abs(this.order) - 1, Math.sign(this.order)];
    this.headings?.forEach((heading, index) => {
      heading.ariaSort = index !== column ? null : sign < 0 ? "descending" : "ascending";
    });
    if (!sign) return rows;
    return rows.toSorted((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
  }

  /** A short table has its matches marked, and a long one has only those. */
  draw() {
    const query = queryOf(this.place.id);
    const rows = this.rows.filter(({ cells }) => this.place.narrowing?.has(cells) ?? true);
    const matches = findMatches(rows, rowText, query);
    const found = this.sorted(query && this.isLong ? matches : rows);
    const shown = found.slice(0, this.limit);
    const next = Math.min(found.length - shown.length, FURTHER_ROWS);
    // If the page got shorter while one types in the filter, it would scroll away.
    const isTyping = this.grid.parentElement?.querySelector("input:focus");
    this.grid.style.minHeight = isTyping ? `min(${this.grid.offsetHeight}px, 100vh)` : "";
    this.body.replaceChildren(
      ...shown.map((row) => this.drawRow(row, !this.isLong && matches.includes(row))),
    );
    this.more.hidden = !next;
    this.more.textContent = `Show ${formatCount(next)} more`;
    this.fewer.hidden = choice(`${this.place.id}.rows`) === null;
    this.grid.dataset.matches = String(matches.length);
    const all = `${formatCount(rows.length)} rows`;
    this.status.textContent = query ? `${formatCount(matches.length)} of ${all} match` : all;
  }
}

/**
 * Whether it wants more than half of the page, by its first rows.
 * @param {Table} table
 */
export function isWide(table) {
  const rows = table.rows.slice(0, 4 * FIRST_ROWS).filter((row) => typeof row === "object");
  const widths = [...table.columns].map((_, index) =>
    Math.max(...rows.map((row) => cellText(row[index]).length + 2)),
  );
  return widths.reduce((sum, width) => sum + width, 0) > HALF_PAGE_CHARACTERS;
}

/**
 * @param {Table} table
 * @param {TablePlace} place
 */
export function drawTable(table, place) {
  const view = new TableView(table, place);
  const node = html("div", { class: view.hasNames ? "table names" : "table", id: place.id });
  const all = view.rows.length + table.leftOut;
  if (view.isLong)
    node.append(html("div", { class: "tools" }, searchBox(place.id, "Filter rows"), view.status));
  node.append(view.grid);
  if (view.isLong) node.append(html("div", { class: "tools" }, view.more, view.fewer));
  if (table.leftOut) {
    const text = `${formatCount(table.leftOut)} more rows are not on this page, nor searched: `;
    const command = html("code", {}, `mlpd ${place.command} --top ${all}`);
    node.append(html("p", { class: "note" }, text, command));
  }
  return node;
}
