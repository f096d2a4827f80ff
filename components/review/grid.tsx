"use client";

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { union } from "es-toolkit";
import { Plus, X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useRef } from "react";
import { toast } from "sonner";
import { formatCount } from "@/lib/format";
import { headingOf } from "@/lib/labels/describe";
import { storableText } from "@/lib/labels/label";
import { childPlace, columnsOf, isWithin, type Slot } from "@/lib/labels/places";
import { clipboardCells } from "@/lib/review/clipboard";
import { edited } from "@/lib/review/edits";
import {
  cellFrom,
  cellPlace,
  newRowId,
  pastedRows,
  rowsOf,
  spareRowOf,
  type Table,
  withCell,
  withCells,
  withoutRow,
  withRows,
} from "@/lib/review/table-edits";
import { isTable } from "@/lib/schema/targets";
import { isEnter } from "./keys";
import { useReview } from "./review-state";
import { ValueInput } from "./value-input";

const ROW_PIXELS = 33;
const ROWS_IN_VIEW = 14;
/** Drawn beyond each edge of the view, so that scrolling shows no gap. */
const ROWS_IN_RESERVE = 3;
/** A column is wide if one of its first rows holds more letters than this. */
const WIDE = { rows: 20, letters: 14 };

/** Only the rows in view and the active one are in the page, so a long table types as quickly as a short one. */
export function Grid({ table, title }: { table: Table; title: string }) {
  const { shown, active, owner, edit, goTo, confirm, setActive, readOnly, doubtfulRows } = useReview();
  const scroller = useRef<HTMLDivElement>(null);
  const columns = columnsOf(table.field);
  const stored = rowsOf(shown, table);
  const rows = readOnly ? stored : [...stored, spareRowOf(stored)];
  const activeRow = active ? rows.indexOf(active.slice(table.place.length + 1).split("/")[0]) : -1;
  const isActive = active !== undefined && isWithin(active, table.place) && activeRow >= 0;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    initialRect: { width: 0, height: ROWS_IN_VIEW * ROW_PIXELS },
    overscan: ROWS_IN_RESERVE,
    rangeExtractor: (range) => union(defaultRangeExtractor(range), isActive ? [activeRow] : []).sort((a, b) => a - b),
  });

  const isDoubtful = (index: number) => doubtfulRows?.includes(childPlace(table.place, rows[index]));

  function widthOf(column: Slot): string {
    const lengths = stored
      .slice(0, WIDE.rows)
      .map((row) => String(shown[cellPlace(table, row, column)]?.value ?? "").length);
    const isWide = stored.length > 0 ? Math.max(...lengths) > WIDE.letters : column.field.kind === "text";
    return isWide ? "minmax(8rem, 3fr)" : "minmax(5.25rem, 1fr)";
  }
  const layout = { gridTemplateColumns: `2.25rem ${columns.map(widthOf).join(" ")} 3rem` };

  function insertAfter(index: number) {
    const row = newRowId();
    edit(withRows(shown, table, stored.toSpliced(index + 1, 0, row)));
    goTo(cellPlace(table, row, columns[0]));
  }

  function remove(index: number, column: number) {
    edit(withoutRow(shown, table, stored[index]));
    const left = stored.toSpliced(index, 1);
    goTo(cellPlace(table, left[index] ?? spareRowOf(left), columns[column]));
  }

  function onKeyDown(event: KeyboardEvent, index: number, column: number) {
    const { key, altKey, ctrlKey, metaKey } = event;
    const move = (steps: number) =>
      goTo(cellFrom(shown, { table, row: rows[index], column }, steps) || (active as string));
    const isSpare = index === stored.length;
    if (isEnter(event)) {
      if (altKey) insertAfter(index);
      else if (owner && (ctrlKey || metaKey || (isSpare && column === 0))) confirm(owner);
      else move(1);
    } else if (altKey && (key === "Delete" || key === "Backspace") && event.shiftKey && !isSpare) {
      event.preventDefault();
      remove(index, column);
    } else if ((key === "ArrowUp" || key === "ArrowDown") && !altKey && !(event.target instanceof HTMLSelectElement)) {
      event.preventDefault();
      move(key === "ArrowUp" ? -columns.length : columns.length);
    }
  }

  function onPaste(event: ClipboardEvent, index: number, column: number) {
    const text = storableText(event.clipboardData.getData("text/plain"));
    if (!/[\t\r\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    const pasted = pastedRows(table, clipboardCells(text), column);
    if ("problem" in pasted) toast.error(pasted.problem);
    else edit(withCells(shown, table, index, pasted));
  }

  function cell(index: number, column: number) {
    const { field } = columns[column];
    const place = cellPlace(table, rows[index], columns[column]);
    const label = `${headingOf(columns[column].names) || title}, row ${index + 1}`;
    if (field.kind === "list") {
      return (
        <button
          type="button"
          data-place={place}
          disabled={index === stored.length}
          onFocus={() => setActive(place)}
          className="-outline-offset-2! size-full px-2 text-left text-[13px] text-accent"
        >
          <span className="sr-only">{label}: </span>
          {index < stored.length && formatCount(shown[place]?.rows?.length ?? 0, "item")}
        </button>
      );
    }
    return (
      <ValueInput
        place={place}
        field={field}
        label={label}
        isCell
        onValue={(value) =>
          edit(withCell(shown, { table, row: rows[index] }, place, edited(shown[place], { value })), place)
        }
        onKeyDown={(event) => onKeyDown(event, index, column)}
        onPaste={(event) => onPaste(event, index, column)}
      />
    );
  }

  const rowTool = "grid size-6 place-items-center rounded text-muted hover:bg-line [&_svg]:size-3.5";
  return (
    <>
      <div
        className="scroll-pt-12 overflow-auto rounded-md border border-line-strong [&_*]:scroll-my-0!"
        style={{ maxHeight: (ROWS_IN_VIEW + 1) * ROW_PIXELS }}
        ref={scroller}
      >
        <table aria-label={title} aria-rowcount={rows.length + 1} className="grid min-w-min">
          <thead className={isTable(table) ? "sticky top-0 z-10 grid bg-subtle" : "sr-only"}>
            <tr className="grid text-left text-muted text-xs" style={layout}>
              <th>
                <span className="sr-only">Row</span>
              </th>
              {columns.map((column) => (
                <th
                  key={column.place}
                  scope="col"
                  title={column.field.description}
                  className={`self-end break-words px-2 py-1.5 font-medium leading-tight ${"type" in column.field ? "text-right" : ""}`}
                >
                  {headingOf(column.names) || title}
                </th>
              ))}
              <th>
                <span className="sr-only">Add or remove</span>
              </th>
            </tr>
          </thead>
          <tbody className="relative grid" style={{ height: virtualizer.getTotalSize() }}>
            {virtualizer.getVirtualItems().map(({ index, start }) => (
              <tr
                key={rows[index]}
                aria-rowindex={index + 2}
                className={clsx("group absolute grid w-full border-t", isDoubtful(index) && "bg-doubt-soft")}
                style={{ ...layout, top: start }}
              >
                <th scope="row" className="text-center font-normal text-muted text-xs leading-8">
                  {index < stored.length ? index + 1 : "New"}
                  {isDoubtful(index) && <span className="sr-only"> (to review)</span>}
                </th>
                {columns.map(({ place }, column) => (
                  <td key={place} className="min-w-0 border-l p-0">
                    {cell(index, column)}
                  </td>
                ))}
                <td className="flex items-center border-l p-0 *:opacity-0 group-focus-within:*:opacity-100 group-hover:*:opacity-100">
                  {!readOnly && index < stored.length && (
                    <>
                      <button
                        type="button"
                        tabIndex={-1}
                        title="Add a row below (Alt+Enter)"
                        className={rowTool}
                        onClick={() => insertAfter(index)}
                      >
                        <Plus aria-label={`Add a row below row ${index + 1}`} />
                      </button>
                      <button
                        type="button"
                        tabIndex={-1}
                        title="Remove this row (Alt+Shift+Delete)"
                        className={rowTool}
                        onClick={() => remove(index, 0)}
                      >
                        <X aria-label={`Remove row ${index + 1}`} />
                      </button>
                    </>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {isActive &&
        activeRow < stored.length &&
        columns.map(({ place, field, names }) => {
          const inner = `${headingOf(names) || title} of row ${activeRow + 1}`;
          return (
            field.kind === "list" && (
              <div key={place} className="mt-2 border-l-2 pl-3">
                <p className="mb-1 font-medium text-xs">{inner}</p>
                <Grid table={{ place: childPlace(table.place, rows[activeRow]) + place, field }} title={inner} />
              </div>
            )
          );
        })}
    </>
  );
}
