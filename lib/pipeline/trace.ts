import { minBy } from "es-toolkit";
import type { Page, Source } from "@/lib/documents/page";
import { findPrinted, type Printed } from "@/lib/learning/find-printed";
import { itemPath, type Target } from "@/lib/schema/targets";
import { type Json, toPointer } from "@/lib/values/json";
import { asPrinted } from "@/lib/values/kinds/kinds";
import { type PlacedValue, placedValuesOf } from "./placed-values";

export type TraceJob = {
  target: Target;
  value: Json;
  /** The lines that the value was read from, where those are not all, and the lines that were shown around them. */
  own?: number[];
  context?: number[];
};

export type Trace = {
  /** By JSON Pointer from the value. One that is not printed has no entry. */
  sources: Record<string, Source>;
  /** For each row of a list, the line that holds most of it, or null. */
  anchors: (number | null)[];
};

/** How strongly each line holds a row. A value that is printed on few lines says more than a common one. */
function votesFor(places: Printed[][], isShown: (line: number) => boolean): Map<number, number> {
  const votes = new Map<number, number>();
  for (const ofCell of places) {
    const lines = new Set(ofCell.map(({ line }) => line).filter(isShown));
    for (const line of lines) votes.set(line, (votes.get(line) ?? 0) + 1 + 1 / lines.size);
  }
  return votes;
}

/** Finds where a value that came without a place is printed. Rows that read alike take different lines, in order. */
export function traceValue(pages: Page[], { target, value, own, context = [] }: TraceJob): Trace {
  const [ownLines, contextLines] = [own && new Set(own), new Set(context)];
  const isShown = (line: number) => !ownLines || ownLines.has(line) || contextLines.has(line);
  const sources: Trace["sources"] = {};
  const used = new Set<Printed>();
  function place({ field, steps, value }: PlacedValue, distance: (line: number) => number) {
    const nearest = minBy(
      findPrinted(pages, asPrinted(field, value)),
      (printed) => distance(printed.line) + Number(used.has(printed)) / 2,
    );
    if (!nearest) return;
    used.add(nearest);
    sources[toPointer(steps)] = { page: nearest.page, box: nearest.box };
  }

  const { field, path } = target;
  if (field.kind !== "list") {
    for (const cell of placedValuesOf(target, value)) place(cell, (line) => (isShown(line) ? 0 : 1));
    return { sources, anchors: [] };
  }

  const taken = new Set<number>();
  let previous = -1;
  const anchors = (Array.isArray(value) ? value : []).map((row, index) => {
    const cells = placedValuesOf({ field: field.item, path: itemPath(path) }, row, [index]);
    const votes = votesFor(
      cells.map((cell) => findPrinted(pages, asPrinted(cell.field, cell.value))),
      isShown,
    );
    // Only to break ties, the gravest first.
    const doubt = (line: number) =>
      4 * Number(taken.has(line)) + 2 * Number(contextLines.has(line)) + Number(line < previous);
    const [anchor = null] = minBy([...votes], ([line, vote]) => doubt(line) * 1e-6 - vote) ?? [];
    for (const cell of cells) place(cell, (line) => Math.abs(line - (anchor ?? 0)));
    if (anchor !== null) taken.add(anchor);
    previous = anchor ?? previous;
    return anchor;
  });
  return { sources, anchors };
}
