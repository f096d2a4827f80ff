import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import Papa from "papaparse";
import type { Schema } from "@/lib/schema/schema";
import type { Scalar } from "@/lib/values/json";
import { type Exported, type RowShape, toRows } from "./to-rows";

/** Text that a spreadsheet would run, and text that already looks guarded, so that the guard can be undone. */
export const FORMULA_START = /^'*[=+\-@\t\r]/;

export const SHEET_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** Each sheet's first row holds its headings. CSV has room for the first sheet alone. */
export type SheetsRequest = { format: keyof typeof SHEET_TYPES; sheets: { name: string; rows: Scalar[][] }[] };

/** Text stays text: a workbook types its cells, and CSV guards them with an apostrophe. */
export async function writeSheets({ format, sheets }: SheetsRequest): Promise<Uint8Array<ArrayBuffer>> {
  if (format === "csv") {
    // Without a byte order mark, Excel does not read the file as UTF-8.
    return new TextEncoder().encode(
      `${Papa.BYTE_ORDER_MARK}${Papa.unparse(sheets[0].rows, { escapeFormulae: FORMULA_START })}\r\n`,
    );
  }
  const { default: excel } = await import("exceljs");
  // Row by row, so that the whole workbook is never in memory as objects.
  const stream = new PassThrough();
  const bytes = buffer(stream);
  const workbook = new excel.stream.xlsx.WorkbookWriter({ stream, useSharedStrings: true, useStyles: true });
  for (const { name, rows } of sheets) {
    const worksheet = workbook.addWorksheet(name, { views: [{ state: "frozen", ySplit: 1 }] });
    worksheet.columns = rows[0].map(() => ({ width: 22 }));
    for (const [index, cells] of rows.entries()) {
      const row = worksheet.addRow(cells);
      if (index === 0) row.font = { bold: true };
      row.commit();
    }
  }
  await workbook.commit();
  return new Uint8Array(await bytes);
}

/** `documents` is the JSON text of a list of `Exported`, which crosses threads far faster than its rows would. */
export type ValuesRequest = Pick<SheetsRequest, "format"> & {
  schema: Schema;
  sheets: { name: string; shape: RowShape }[];
  documents: string;
};

export function writeValues({ format, schema, sheets, documents: text }: ValuesRequest) {
  const documents: Exported[] = JSON.parse(text);
  return writeSheets({
    format,
    sheets: sheets.map(({ name, shape }) => ({ name, rows: toRows({ schema, shape, documents }) })),
  });
}
