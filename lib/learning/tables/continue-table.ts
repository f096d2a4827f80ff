import type { Page } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import type { ListField } from "@/lib/schema/schema";
import type { Json } from "@/lib/values/json";
import { alignRows } from "./align-rows";
import { findTable } from "./find-table";
import { gridOf } from "./grid";
import { learnTable } from "./learn-table";

/** The rest of a table, learned from a row or two of it that a person has filled in. They are not repeated. */
export function continueTable({ field, pages, rows }: { field: ListField; pages: Page[]; rows: Json[] }): Found {
  const model = learnTable({ field, settings: {}, examples: [{ pages, value: rows, isPartial: true }] });
  const given = alignRows(gridOf(pages), model.columns, rows).filter((line) => line !== null);
  return findTable(model, pages, given);
}
