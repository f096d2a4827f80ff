import { orderBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { storableText } from "@/lib/labels/label";
import { foldText } from "@/lib/values/text";
import { readDelimited } from "./read-delimited";
import { cellAt, type Sheet, type SheetRow } from "./sheet";
import { checkSheet } from "./sheet-limits";

/** `about` is the row's other cells, by which a reviewer tells two rows apart. */
export type LookupRow = [id: string, text: string, about: string];

/** The headings of the column that gives the id, and of the one that a field is matched to. */
export type LookupColumns = { idColumn: string; textColumn: string };

export type LookupFile = { name: string; bytes: Uint8Array };

export const LONGEST_CELL = 300;
const LONGEST_ABOUT = 120;
/** How far down a title and notes may push the headings. */
const HEADING_ROWS = 30;

const invalid = (message: string) => new DocTuneError("invalid", message);
const widthOf = ({ cells }: SheetRow) => cells.findLastIndex(({ text }) => text !== "") + 1;
/** A title in merged cells repeats across them, and counts once. */
const textsIn = ({ cells }: SheetRow) => new Set(cells.flatMap(({ text }) => text || []));

function columnOf(headings: string[], wanted: string): number {
  return headings.includes(wanted) ? headings.indexOf(wanted) : headings.map(foldText).indexOf(foldText(wanted));
}

/** The headings are the first row that names the wanted columns, or else the first that is about as full as any. */
function tableIn(sheet: Sheet, wanted: string[]) {
  const top = sheet.rows.slice(0, HEADING_ROWS).map((row) => [...textsIn(row)]);
  const fullest = Math.max(...top.map(({ length }) => length));
  const named = top.findIndex((texts) => wanted.length > 0 && wanted.every((name) => columnOf(texts, name) >= 0));
  const at = named >= 0 ? named : top.findIndex(({ length }) => length >= (fullest > 3 ? fullest - 1 : fullest));
  const headings = sheet.rows[at].cells.map(({ text }) => text);
  const rows = sheet.rows.slice(at + 1).filter((row) => headings.some((text, at) => text !== cellAt(row, at).text));
  const filled = rows.filter((row) => widthOf(row) > 1).length;
  // Cut at the wrong delimiter, a file has one column in most of its rows.
  const width = filled > sheet.rows.length / 2 - at - 1 ? top[at].length : 0;
  return { ...sheet, headings, rows, isNamed: named >= 0, isWide: width > 1, size: rows.length, width };
}

async function findTable({ name, bytes }: LookupFile, wanted: string[] = []) {
  if (!/\.(csv|tsv|txt|xlsx)$/i.test(name)) throw invalid("A table is read from CSV or XLSX. Save it as one of those.");
  const sheets = /\.xlsx$/i.test(name)
    ? await (await import("./read-workbook")).readWorkbook(bytes)
    : readDelimited(bytes);
  const tables = sheets.filter(({ rows }) => rows.length > 0).map((sheet) => tableIn(sheet, wanted));
  const [table] = orderBy(tables, ["isNamed", "isWide", "size", "width"], ["desc", "desc", "desc", "desc"]);
  if (table?.fault) throw invalid(table.fault);
  if (!table || table.size === 0) throw invalid("This file has no rows under a row of headings.");
  checkSheet("column", table.headings.findLastIndex(Boolean) + 1);
  return table;
}

/** What a person chooses the two columns from. */
export async function previewLookupTable(file: LookupFile) {
  const { headings, rows } = await findTable(file);
  const exampleAt = (at: number) => rows.slice(0, HEADING_ROWS).flatMap((row) => cellAt(row, at).text || [])[0] ?? "";
  const columns = headings.flatMap((heading, at) => (heading ? { heading, example: exampleAt(at).slice(0, 80) } : []));
  return { columns, rows: rows.length };
}

function usedCell(row: SheetRow, at: number): string {
  const { text, fault } = cellAt(row, at);
  if (fault) throw invalid(`Row ${row.line} cannot be read: ${fault}.`);
  if (text.length > LONGEST_CELL) throw invalid(`Row ${row.line} has a cell of more than ${LONGEST_CELL} characters.`);
  if (/^\d[.,]\d+E\+\d\d$/.test(text))
    throw invalid(`Row ${row.line} has ${text}, a long number that a spreadsheet cut short. Save its column as text.`);
  return storableText(text);
}

/** `rows` is JSON text, which crosses from a thread faster. A row that lacks either cell, such as a total, is skipped. */
export async function readLookupTable({ idColumn, textColumn, ...file }: LookupFile & LookupColumns) {
  const { headings, rows: all, delimiter } = await findTable(file, [idColumn, textColumn]);
  const [idAt, textAt] = [idColumn, textColumn].map((wanted) => {
    const at = columnOf(headings, wanted);
    if (at < 0) throw invalid(`This file has no column headed “${wanted}”.`);
    if (headings.lastIndexOf(headings[at]) !== at) throw invalid(`Two columns are headed “${wanted}”. Rename one.`);
    return at;
  });
  const rows = all.flatMap((row): LookupRow[] => {
    if (delimiter && widthOf(row) > headings.length)
      throw invalid(`Row ${row.line} has more cells than there are headings. Put quotation marks around its text.`);
    const [id, text] = [usedCell(row, idAt), usedCell(row, textAt)];
    const others = row.cells.flatMap((cell, at) => (at !== idAt && at !== textAt && cell.text) || []);
    return id && text ? [[id, text, storableText(others.join(" · ").slice(0, LONGEST_ABOUT))]] : [];
  });
  if (rows.length === 0) throw invalid(`No row has both “${idColumn}” and “${textColumn}” filled in.`);
  return { rows: JSON.stringify(rows), count: rows.length, skipped: all.length - rows.length };
}
