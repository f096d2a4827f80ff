import type { Estimate, Summary } from "@/lib/scoring/score";
import type { Measure, Prisma } from "@/lib/server/generated/client";

/** A summary as it is stored: names come as pairs, since Postgres does not keep the order of an object's keys. */
export type StoredSummary = Omit<Summary, "documents" | "fields" | "segments"> &
  Record<"fields" | "segments", [name: string, estimate: Estimate][]>;

export const FIGURE_COLUMNS = {
  id: true,
  measure: true,
  accuracy: true,
  low: true,
  high: true,
  fields: true,
  costPerPage: true,
  millisecondsPerPage: true,
} as const;

type FigureRow = Prisma.EvaluationGetPayload<{ select: typeof FIGURE_COLUMNS }>;

/** What charts and lists show of an evaluation. */
export function toFigure({ id, measure, accuracy, low, high, fields, costPerPage, millisecondsPerPage }: FigureRow) {
  return {
    evaluationId: id,
    measure,
    accuracy,
    interval: [low, high] as [number, number],
    fields: fields as [path: string, accuracy: number][],
    costPerPage,
    millisecondsPerPage,
  };
}
export type Figure = ReturnType<typeof toFigure>;

export function figureOf(evaluations: FigureRow[], measure: Measure): Figure | null {
  const row = evaluations.find((evaluation) => evaluation.measure === measure);
  return row ? toFigure(row) : null;
}

export const MOST_TRUSTED_FIRST: Measure[] = ["test", "nested", "eval"];

/** The most trustworthy of one config's figures on one snapshot. */
export const headlineOf = (evaluations: FigureRow[]): Figure | null =>
  MOST_TRUSTED_FIRST.map((measure) => figureOf(evaluations, measure)).find(Boolean) ?? null;

/** The figure by which a config is held against others on a snapshot: its test score, wherever there is a test set. */
export const comparableOf = (evaluations: FigureRow[], snapshot: { testDocuments: number }): Figure | null =>
  snapshot.testDocuments > 0 ? figureOf(evaluations, "test") : headlineOf(evaluations);
