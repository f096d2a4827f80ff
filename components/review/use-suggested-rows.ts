import { useDeferredValue, useMemo } from "react";
import { columnsOf } from "@/lib/labels/places";
import { suggestRows } from "@/lib/review/suggest-rows";
import { cellPlace, type RowContent, rowsOf, type Table } from "@/lib/review/table-edits";
import { useDesk } from "./desk";

/** The rows that the page seems to hold after the last of a table, while that table is being worked on. */
export function useSuggestedRows(table: Table | undefined): RowContent[] {
  const { shown, words, habits, readOnly } = useDesk();
  const isOpen = table && !readOnly && shown[table.place]?.state === "drafted";
  // Only the last two rows count, so typing anywhere else in a long table works nothing out again.
  const examples = useDeferredValue(
    JSON.stringify(
      isOpen
        ? rowsOf(shown, table)
            .slice(-2)
            .map((row) => columnsOf(table.field).map((column) => shown[cellPlace(table, row, column)] ?? null))
        : [],
    ),
  );
  const field = table?.field;
  return useMemo(
    () => (field && words ? suggestRows(words, columnsOf(field), JSON.parse(examples), habits) : []),
    [words, field, examples, habits],
  );
}
