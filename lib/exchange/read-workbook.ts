import { type Cell, type CellValue, dateToSerial, readXlsx, type Sheet as Worksheet } from "hucre";
import { format, getFormatDateInfo } from "numfmt";
import { DocTuneError } from "@/lib/errors";
import { dayOfSerial } from "@/lib/values/serial-dates";
import { checkWorkbook } from "./check-workbook";
import { CONTINUED } from "./markers";
import { asExcelKeeps, hasContent, type Sheet, type SheetCell, tidy } from "./sheet";

/** A whole date is written in ISO form, since how Excel shows one depends on the computer that opens it. */
function dateCell(date: Date, pattern: string, is1904: boolean): SheetCell {
  const parts =
    pattern === "General" ? { year: true, month: true, day: true, hours: false } : getFormatDateInfo(pattern);
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  if (parts.year && parts.month && parts.day)
    return { day, text: parts.hours && time !== "00:00:00" ? `${day} ${time}` : day };
  if (parts.month) return { day, text: format(pattern, dateToSerial(date), { throws: false }).trim() };
  // A time of day, or a count of hours or days.
  const number = dateToSerial(date, is1904);
  return { number, text: format(pattern, number, { throws: false }).trim() };
}

function workbookCell(value: CellValue, details: Cell | undefined, is1904: boolean): SheetCell {
  const pattern = details?.style?.numFmt ?? "General";
  if (value === null && details?.formula !== undefined)
    return { text: `=${details.formula}`, fault: "its formula has no result yet: open the workbook and save it again" };
  if (value instanceof Date) return dateCell(value, pattern, is1904);
  if (typeof value === "boolean") return { text: value ? "TRUE" : "FALSE" };
  if (typeof value !== "number") return { text: tidy(value ?? "") };
  const number = asExcelKeeps(value);
  const isPlain = pattern === "General" || pattern === "@";
  const text = isPlain ? String(number) : format(pattern, number, { throws: false, nbsp: false }).trim();
  return { number, text, day: dayOfSerial(number, is1904) };
}

/** Puts a text that was too long for one cell together again, in the first of its cells. */
function joinContinued(values: CellValue[]): void {
  for (let at = values.length - 2; at >= 0; at--) {
    const value = values[at];
    if (typeof value !== "string" || !value.endsWith(CONTINUED)) continue;
    values.splice(at, 2, value.slice(0, -CONTINUED.length) + (values[at + 1] ?? ""), null);
  }
}

function sheetOf({ name, rows: values, cells: details, merges = [] }: Worksheet, is1904: boolean): Sheet {
  const rows = values.map((own, row) => {
    joinContinued(own);
    return { line: row + 1, cells: own.map((value, at) => workbookCell(value, details?.get(`${row},${at}`), is1904)) };
  });
  // A merged range has its value in its first cell, and shows it over all of them.
  for (const { startRow, endRow, startCol, endCol } of merges) {
    const first = rows[startRow]?.cells[startCol];
    if (first) for (const { cells } of rows.slice(startRow, endRow + 1)) cells.fill(first, startCol, endCol + 1);
  }
  return { name: `sheet “${name}”`, rows: rows.filter(hasContent) };
}

export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const { sheets, dateSystem } = await checkWorkbook(bytes)
    .then((range) => readXlsx(bytes, { range, readStyles: true }))
    .catch((cause) => {
      if (cause instanceof DocTuneError) throw cause;
      throw new DocTuneError("invalid", "This is not an XLSX workbook, or it is damaged or locked.", { cause });
    });
  return sheets.map((sheet) => sheetOf(sheet, dateSystem === "1904"));
}
