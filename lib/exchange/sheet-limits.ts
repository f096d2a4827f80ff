import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";

/** Rows and cells are counted over all of a file's sheets, empty ones included. */
export const SHEET_LIMITS = { row: 200_000, column: 5000, cell: 2_000_000, "merged range": 5000 };

export function checkSheet(what: keyof typeof SHEET_LIMITS, count: number): void {
  if (count <= SHEET_LIMITS[what]) return;
  const limit = formatCount(SHEET_LIMITS[what], what);
  throw new DocTuneError(
    "too-large",
    `This file has more than ${limit}. Delete the unused ones, or import it in parts.`,
  );
}
