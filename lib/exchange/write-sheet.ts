import Papa from "papaparse";
import type { Scalar } from "@/lib/values/json";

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
  const workbook = new excel.Workbook();
  for (const { name, rows } of sheets) {
    const worksheet = workbook.addWorksheet(name, { views: [{ state: "frozen", ySplit: 1 }] });
    worksheet.columns = rows[0].map(() => ({ width: 22 }));
    worksheet.addRows(rows);
    worksheet.getRow(1).font = { bold: true };
  }
  return new Uint8Array(await workbook.xlsx.writeBuffer());
}
