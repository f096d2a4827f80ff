import type { Cell } from "exceljs";
import { format as formatNumber } from "numfmt";
import Papa from "papaparse";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { textOf } from "@/lib/values/parse-json";
import { FORMULA_START } from "./write-sheet";

/** `text` is what a person sees in the cell. A workbook also knows the exact `number` behind it. */
export type SheetCell = { text: string; number?: number };
export type SheetRow = { line: number; cells: SheetCell[] };

/** One way to read a file as a table: a worksheet, or a text file cut at one delimiter. Empty rows are left out. */
export type Sheet = { name: string; rows: SheetRow[]; fault?: string };

const DELIMITERS = { commas: ",", semicolons: ";", tabs: "\t", bars: "|" };

const tidy = (text: string) => text.normalize("NFC").replace(/\r\n?/g, "\n").trim();
const hasContent = ({ cells }: SheetRow) => cells.some(({ text }) => text !== "");

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
const unguarded = (text: string) => (text.startsWith("'") && FORMULA_START.test(text.slice(1)) ? text.slice(1) : text);

function readText(bytes: Uint8Array): Sheet[] {
  const text = textOf(bytes, "This file").replace(/\r\n?/g, "\n");
  return Object.entries(DELIMITERS).map(([name, delimiter]) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const rows = data.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) => ({ text: unguarded(tidy(cell)) })),
    }));
    const fault =
      errors[0] && `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is misplaced or never closed.`;
    return { name: `separated by ${name}`, rows: rows.filter(hasContent), fault };
  });
}

function workbookCell(cell: Cell): SheetCell {
  const value = cell.formula ? cell.result : cell.value;
  if (value instanceof Date) return { text: value.toISOString().replace("T00:00:00.000Z", "") };
  if (typeof value !== "number") return { text: value === null || value === undefined ? "" : tidy(cell.text) };
  const isPlain = !cell.numFmt || cell.numFmt === "General";
  return { number: value, text: isPlain ? String(value) : formatNumber(cell.numFmt, value, { throws: false }).trim() };
}

const MOST_UNPACKED_MEGABYTES = 200;

/** A workbook is a ZIP, and is unpacked whole into memory. */
async function loadWorkbook(bytes: Uint8Array) {
  let size = 0;
  for await (const entry of (await yauzl.fromBufferPromise(Buffer.from(bytes))).eachEntry())
    size += entry.uncompressedSize;
  if (size > MOST_UNPACKED_MEGABYTES * 2 ** 20) {
    throw new DocTuneError("too-large", `This workbook unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB.`);
  }
  const { default: excel } = await import("exceljs");
  return new excel.Workbook().xlsx.load(new Uint8Array(bytes).buffer);
}

async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = await loadWorkbook(bytes).catch((cause) => {
    if (cause instanceof DocTuneError) throw cause;
    throw new DocTuneError("invalid", "This is not an XLSX workbook, or it is damaged or locked.", { cause });
  });
  return workbook.worksheets.map((worksheet) => {
    const rows: SheetRow[] = [];
    worksheet.eachRow((row, line) => {
      rows.push({
        line,
        cells: Array.from({ length: row.cellCount }, (_, index) => workbookCell(row.getCell(index + 1))),
      });
    });
    return { name: `sheet “${worksheet.name}”`, rows: rows.filter(hasContent) };
  });
}

export const readSheets = async (name: string, bytes: Uint8Array): Promise<Sheet[]> =>
  /\.xlsx$/i.test(name) ? readWorkbook(bytes) : readText(bytes);
