import type { LabelFileRequest } from "./read-label-file";
import type { SheetsRequest, ValuesRequest } from "./write-sheet";

/** Loaded on first use, since most threads never meet a spreadsheet. */
export const exchangeJobs = {
  readLabelFile: async (request: LabelFileRequest) => (await import("./read-label-file")).readLabelFile(request),
  writeSheets: async (request: SheetsRequest) => (await import("./write-sheet")).writeSheets(request),
  writeValues: async (request: ValuesRequest) => (await import("./write-sheet")).writeValues(request),
};
