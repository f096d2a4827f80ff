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
  return (await import("./write-workbook")).writeWorkbook(sheets);
}

/** `documents` is the JSON text of a list of `Exported`, which crosses threads far faster than its rows would. */
export type ValuesRequest = Pick<SheetsRequest, "format"> & {
  schema: Schema;
  sheets: { name: string; shape: RowShape }[];
  documents: string;
  areLabels?: boolean;
};

export function writeValues({ format, schema, sheets, documents: text, areLabels }: ValuesRequest) {
  const documents: Exported[] = JSON.parse(text);
  return writeSheets({
    format,
    sheets: sheets.map(({ name, shape }) => ({ name, rows: toRows({ schema, shape, documents, areLabels }) })),
  });
}
