import type { LabelFileRequest } from "./read-label-file";
import type { LookupColumns, LookupFile } from "./read-lookup-table";
import type { SheetsRequest, ValuesRequest } from "./write-sheet";

/** Loaded on first use, since most threads never meet a spreadsheet or an e-mail. */
export const exchangeJobs = {
  readMail: async (mail: { name: string; path: string }) => (await import("./mail")).readMail(mail),
  readLabelFile: async (request: LabelFileRequest) => (await import("./read-label-file")).readLabelFile(request),
  previewLookupTable: async (file: LookupFile) => (await import("./read-lookup-table")).previewLookupTable(file),
  readLookupTable: async (file: LookupFile & LookupColumns) =>
    (await import("./read-lookup-table")).readLookupTable(file),
  isDocumentWorkbook: async (request: Pick<LabelFileRequest, "bytes" | "documents">) =>
    (await import("./read-label-file")).isDocumentWorkbook(request),
  writeSheets: async (request: SheetsRequest) => (await import("./write-sheet")).writeSheets(request),
  writeValues: async (request: ValuesRequest) => (await import("./write-sheet")).writeValues(request),
};
