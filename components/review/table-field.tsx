"use client";

import { Check, ListPlus } from "lucide-react";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/lib/format";
import { textOf } from "@/lib/labels/describe";
import { isSettled } from "@/lib/labels/label";
import { columnsOf } from "@/lib/labels/places";
import { cellPlace, rowsOf, spareRowOf, type Table, withCells } from "@/lib/review/table-edits";
import { isTable } from "@/lib/schema/targets";
import { Grid } from "./grid";
import { isEnter, useKeys } from "./keys";
import { useReview } from "./review-state";

/** A longer value is cut off in its cell, so it is shown in full below the grid. */
const CELL_LETTERS = 16;

/** A table or a list, which is confirmed as a whole. */
export function TableField({ table, title }: { table: Table; title: string }) {
  const { shown, active, owner, setActive, goTo, edit, confirm, readOnly, suggested: offered } = useReview();
  const rows = rowsOf(shown, table);
  const [firstColumn] = columnsOf(table.field);
  const suggested = owner === table.place ? offered : [];
  const noun = isTable(table) ? "row" : "value";
  const activeText = owner === table.place && active ? textOf(shown[active]?.value) : "";
  const isConfirmed = isSettled(shown[table.place]);
  const enterGrid = () => firstColumn && goTo(cellPlace(table, rows[0] ?? spareRowOf(rows), firstColumn));

  function addSuggested() {
    edit(withCells(shown, table, rows.length, suggested));
    goTo(table.place);
  }
  useKeys({ "alt+a": suggested.length > 0 && addSuggested });

  return (
    <>
      <Grid table={table} title={title} />
      <div className="mt-2 flex min-h-7 items-start gap-2">
        <Button
          size="sm"
          variant={owner === table.place && !isConfirmed ? "primary" : "secondary"}
          className="scroll-my-8"
          data-place={table.place}
          disabled={readOnly}
          onFocus={() => setActive(table.place)}
          onClick={() => confirm(table.place)}
          onKeyDown={(event) => {
            if (isEnter(event)) confirm(table.place);
            if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
            event.preventDefault();
            enterGrid();
          }}
        >
          <Check aria-hidden />
          {rows.length > 0 ? `Confirm ${formatCount(rows.length, noun)}` : `Confirm that there are no ${noun}s`}
        </Button>
        {suggested.length > 0 ? (
          <Button size="sm" title="Alt+A" onClick={addSuggested}>
            <ListPlus aria-hidden />
            Add {formatCount(suggested.length, `more ${noun}`)} like {rows.length > 1 ? "these" : "this"}
          </Button>
        ) : (
          rows.length === 0 &&
          !isConfirmed && (
            <span className="self-center text-muted text-xs">
              Click the words of the first {noun}, or paste from a spreadsheet.
            </span>
          )
        )}
        {activeText.length > CELL_LETTERS && (
          <p className="line-clamp-3 min-w-0 break-words text-muted text-xs leading-tight">{activeText}</p>
        )}
      </div>
    </>
  );
}
