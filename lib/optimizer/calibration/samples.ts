import { groupBy } from "es-toolkit";
import type { Evidence } from "@/lib/documents/page";
import type { Result } from "@/lib/optimizer/measure";
import { pathAt } from "@/lib/pipeline/review/calibrate";
import { type Unit, unitsOf } from "@/lib/pipeline/review/doubts";
import type { Schema } from "@/lib/schema/schema";
import { misreadUnder } from "@/lib/scoring/is-misread";

/** One confidence, and how it turned out. */
export type Sample = Pick<Evidence, "by" | "confidence"> & {
  path: string;
  /** A list's own confidence is that it lacks no row. */
  sort: "value" | "list" | "row";
  isWrong: boolean;
  weight: number;
};

const sortOf = (unit: Unit | undefined): Sample["sort"] =>
  unit?.isList ? (unit.row === undefined ? "list" : "row") : "value";

/**
 * A cell speaks for the nearest evidence at or above it, and a row that was missed for its list's. Flagged values go to
 * review in any case, and unlabelled ones teach nothing.
 */
export function samplesOf(schema: Schema, { prediction, cells }: Pick<Result, "prediction" | "cells">): Sample[] {
  if (prediction.failure !== null) return [];
  const { values, details } = prediction;
  const { unitAt } = unitsOf(schema, prediction);
  const isMisread = misreadUnder(schema);
  const [labelled, wrong] = [new Set<string | undefined>(), new Set<string>()];
  for (const cell of cells) {
    const step = unitAt(cell.actualAt ?? cell.expectedAt ?? "", true)?.pointer;
    labelled.add(step);
    if (!isMisread(cell)) continue;
    let pointer = cell.actualAt ?? step ?? "";
    while (pointer && !details[pointer]) pointer = pointer.slice(0, pointer.lastIndexOf("/"));
    wrong.add(pointer);
  }
  const samples = Object.entries(details)
    .filter(([pointer, { flags }]) => !flags?.length && labelled.has(unitAt(pointer)?.pointer))
    .map(([pointer, { by, confidence }]) => ({
      by,
      confidence,
      path: pathAt(values, pointer),
      sort: sortOf(unitAt(pointer)),
      isWrong: wrong.has(pointer),
    }));
  // The rows of one table tend to be right or wrong together, so a long one is less evidence than its length.
  const alike = groupBy(samples, ({ path }) => path);
  return samples.map((sample) => ({ ...sample, weight: 1 / Math.sqrt(alike[sample.path].length) }));
}
