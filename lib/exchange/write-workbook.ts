import { type Cell, writeXlsx } from "hucre";
import type { Scalar } from "@/lib/values/json";
import { CONTINUED, FORMULA_ERROR, LONGEST_CELL } from "./markers";
import { asExcelKeeps } from "./sheet";

const COLUMN_WIDTH = 22;

/** What Excel would change is written so that it cannot: a number of more than 15 digits, and text such as `_x000D_`. */
function protect(value: Scalar): Scalar {
  if (typeof value === "number") return asExcelKeeps(value) === value ? value : String(value);
  return typeof value === "string" ? value.replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_") : value;
}

function piecesOf(value: Scalar): Scalar[] {
  if (typeof value !== "string" || value.length <= LONGEST_CELL) return [value];
  // Never between the two halves of a character such as an emoji.
  const piece = value.slice(0, LONGEST_CELL - CONTINUED.length).replace(/\p{Cs}$/u, "");
  return [piece + CONTINUED, ...piecesOf(value.slice(piece.length))];
}

/** A column with a text that is too long for a cell gets columns without a heading beside it, for the rest. */
function fitted(rows: Scalar[][]): Scalar[][] {
  const widths = rows[0].map((_, at) => rows.reduce((most, row) => Math.max(most, piecesOf(row[at]).length), 1));
  return rows.map((row) =>
    row.flatMap((value, at) => {
      const pieces = piecesOf(value).map(protect);
      return pieces.length < widths[at] ? [...pieces, ...Array(widths[at] - pieces.length).fill(null)] : pieces;
    }),
  );
}

function worksheetOf(name: string, rows: Scalar[][]) {
  const cells = new Map<string, Partial<Cell>>(
    rows[0].map((_, at) => [`0,${at}`, { style: { font: { bold: true } } }]),
  );
  for (const [row, values] of rows.entries()) {
    for (const [at, text] of values.entries()) {
      // The library writes the plain text "#N/A" as an error.
      if (typeof text === "string" && FORMULA_ERROR.test(text)) cells.set(`${row},${at}`, { richText: [{ text }] });
    }
  }
  return { name, rows, cells, columns: rows[0].map(() => ({ width: COLUMN_WIDTH })), freezePane: { rows: 1 } };
}

export const writeWorkbook = async (sheets: { name: string; rows: Scalar[][] }[]): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await writeXlsx({ sheets: sheets.map(({ name, rows }) => worksheetOf(name, fitted(rows))) }));
