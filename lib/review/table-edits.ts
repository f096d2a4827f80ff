import type { Entry, Label } from "@/lib/labels/label";
import { childPlace, columnsOf, isWithin } from "@/lib/labels/places";
import { findNamed } from "@/lib/labels/typed-values";
import type { ListField } from "@/lib/schema/schema";
import { habitsOf } from "@/lib/values/habits";
import { isBlank, type Scalar } from "@/lib/values/json";
import { type Entries, edited } from "./edits";
import { fitOrKeep } from "./typed-text";

export type Table = { place: string; field: ListField };

/** A value for each column in order, with gaps where the cell is left alone. */
export type RowContent = ((Partial<Entry> & { value: Scalar }) | null)[];

export const newRowId = (): string => Math.random().toString(36).slice(2, 10);

export const rowsOf = (shown: Label, table: Table): string[] => shown[table.place]?.rows ?? [];

export const cellPlace = (table: Table, row: string, column: { place: string }): string =>
  childPlace(table.place, row) + column.place;

export const withRows = (shown: Label, table: Table, rows: string[]): Entries => ({
  [table.place]: edited(shown[table.place], { rows }),
});

export function withoutRow(shown: Label, table: Table, row: string): Entries {
  const cells = Object.keys(shown).filter((place) => isWithin(place, childPlace(table.place, row)));
  const rows = rowsOf(shown, table).filter((each) => each !== row);
  return { ...Object.fromEntries(cells.map((place) => [place, null])), ...withRows(shown, table, rows) };
}

/** Writes over the rows from an index on, adding rows where the table ends. */
export function withCells(shown: Label, table: Table, firstRow: number, contents: RowContent[]): Entries {
  const rows = [...rowsOf(shown, table)];
  const entries: Entries = {};
  const columns = columnsOf(table.field);
  for (const [offset, content] of contents.entries()) {
    // The first new row takes the spare row's id, so that a caret in it stays.
    rows[firstRow + offset] ??= offset === 0 ? spareRowOf(rows) : newRowId();
    for (const [index, column] of columns.entries()) {
      const cell = content[index];
      if (cell) entries[cellPlace(table, rows[firstRow + offset], column)] = edited(undefined, cell);
    }
  }
  return { ...entries, ...withRows(shown, table, rows) };
}

const HEADING_ROWS = 5;

/**
 * Cells from a spreadsheet as a table's rows. A row of headings among the first few says which column is which, and
 * what is above it is passed over. Without one, they fill the columns from `firstColumn` on.
 */
export function pastedRows(table: Table, cells: string[][], firstColumn: number): RowContent[] | { problem: string } {
  const columns = columnsOf(table.field).map((column) => ({ ...column, name: column.names.join(" ") }));
  const filled = cells.filter((row) => row.some((text) => text.trim() !== ""));
  const headingsAt = filled.slice(0, HEADING_ROWS).findIndex((row) => {
    const named = row.filter((text) => text.trim() !== "" && findNamed(columns, text));
    return named.length >= Math.min(2, columns.length);
  });
  // Without headings an empty row is kept, or the rows below it would slip against the other columns.
  const body =
    headingsAt < 0 ? cells.slice(0, cells.lastIndexOf(filled.at(-1) ?? []) + 1) : filled.slice(headingsAt + 1);
  const width = body.reduce((most, row) => Math.max(most, row.findLastIndex((text) => !isBlank(text.trim())) + 1), 0);
  if (headingsAt < 0 && firstColumn + width > columns.length) {
    return { problem: `You pasted ${width} columns, and there is room for ${columns.length - firstColumn} here.` };
  }
  const habits = habitsOf(body.flat());
  const sources = columns.map((column, index) => {
    const at =
      headingsAt < 0
        ? index - firstColumn
        : filled[headingsAt].findIndex((text) => findNamed(columns, text) === column);
    return { at, field: column.field };
  });
  return body.map((row) =>
    sources.map(({ at, field }) =>
      row[at] === undefined || field.kind === "list" ? null : { value: fitOrKeep(field, row[at], habits) },
    ),
  );
}

/** The empty row that every grid ends in. It keeps this id when something is entered in it, so the caret stays. */
export function spareRowOf(rows: string[]): string {
  let number = rows.length + 1;
  while (rows.includes(`r${number}`)) number++;
  return `r${number}`;
}

/** Sets one cell, which may be in the spare row. */
export function withCell(
  shown: Label,
  { table, row }: { table: Table; row: string },
  place: string,
  entry: Entry,
): Entries {
  const rows = rowsOf(shown, table);
  return { ...(!rows.includes(row) && withRows(shown, table, [...rows, row])), [place]: entry };
}

/** The cell some steps along in reading order, the spare row included; undefined past either end. */
export function cellFrom(shown: Label, cell: { table: Table; row: string; column: number }, steps: number) {
  const columns = columnsOf(cell.table.field);
  const stored = rowsOf(shown, cell.table);
  const rows = [...stored, spareRowOf(stored)];
  const index = rows.indexOf(cell.row) * columns.length + cell.column + steps;
  const row = rows[Math.floor(index / columns.length)];
  return row && cellPlace(cell.table, row, columns[index % columns.length]);
}
