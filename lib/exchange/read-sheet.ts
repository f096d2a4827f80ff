import type { Cell } from "exceljs";
import { format as formatNumber } from "numfmt";
import Papa from "papaparse";
import { DocTuneError } from "@/lib/errors";
import { textOf } from "@/lib/values/parse-json";
import { checkSheet, checkWorkbook } from "./sheet-limits";
import { FORMULA_START } from "./write-sheet";

/** `text` is what a person sees in the cell. A workbook also knows the exact `number` behind it. */
export type SheetCell = { text: string; number?: number };
export type SheetRow = { line: number; cells: SheetCell[] };

/** One way to read a file as a table: a worksheet, or a text file cut at one delimiter. Empty rows are left out. */
export type Sheet = { name: string; delimiter?: string; rows: SheetRow[]; fault?: string };

const DELIMITERS = { commas: ",", semicolons: ";", tabs: "\t", bars: "|" };

const tidy = (text: string) => text.normalize("NFC").replace(/\r\n?/g, "\n").trim();
const hasContent = ({ cells }: SheetRow) => cells.some(({ text }) => text !== "");

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
const unguarded = (text: string) => (text.startsWith("'") && FORMULA_START.test(text.slice(1)) ? text.slice(1) : text);

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function readText(bytes: Uint8Array): Sheet[] {
  const raw = textOf(bytes, "This file");
  checkSheet("row", Math.max(occurrences(raw, "\n"), occurrences(raw, "\r")));
  const text = raw.replace(/\r\n?/g, "\n");
  for (const delimiter of Object.values(DELIMITERS)) checkSheet("cell", occurrences(text, delimiter));
  return Object.entries(DELIMITERS).map(([name, delimiter]) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const rows = data.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) => ({ text: unguarded(tidy(cell)) })),
    }));
    const fault =
      errors[0] && `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is misplaced or never closed.`;
    return { name: `separated by ${name}`, delimiter, rows: rows.filter(hasContent), fault };
  });
}

function workbookCell(cell: Cell): SheetCell {
  const value = cell.formula ? cell.result : cell.value;
  if (value instanceof Date) return { text: value.toISOString().replace("T00:00:00.000Z", "") };
  if (typeof value !== "number") return { text: value === null || value === undefined ? "" : tidy(cell.text) };
  const isPlain = !cell.numFmt || cell.numFmt === "General";
  return { number: value, text: isPlain ? String(value) : formatNumber(cell.numFmt, value, { throws: false }).trim() };
}

async function loadWorkbook(bytes: Uint8Array) {
  await checkWorkbook(bytes);
  const { default: excel } = await import("exceljs");
  const workbook = new excel.Workbook();
  // exceljs spells out every cell of a named range or a drop-down, and those often cover whole columns.
  Object.defineProperty(workbook.definedNames, "model", { set() {} });
  return workbook.xlsx.load(new Uint8Array(bytes).buffer, { ignoreNodes: ["dataValidations", "cols"] });
}

async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = await loadWorkbook(bytes).catch((cause) => {
    if (cause instanceof DocTuneError) throw cause;
    throw new DocTuneError("invalid", "This is not an XLSX workbook, or it is damaged or locked.", { cause });
  });
  let cells = 0;
  return workbook.worksheets.map((worksheet) => {
    const rows: SheetRow[] = [];
    worksheet.eachRow((row, line) => {
      // Values are counted from 1, and end at the last cell that has one.
      const length = (row.values as unknown[]).length - 1;
      cells += length;
      checkSheet("cell", cells);
      rows.push({ line, cells: Array.from({ length }, (_, at) => workbookCell(row.getCell(at + 1))) });
    });
    return { name: `sheet “${worksheet.name}”`, rows: rows.filter(hasContent) };
  });
}

export const readSheets = async (name: string, bytes: Uint8Array): Promise<Sheet[]> =>
  /\.xlsx$/i.test(name) ? readWorkbook(bytes) : readText(bytes);
