import { sumBy } from "es-toolkit";
import type { Evidence } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { totalCost } from "@/lib/providers/model";
import type { ModelFault } from "@/lib/providers/model-error";
import type { JsonObject } from "@/lib/values/json";

/** A config's output for one document. */
export type Prediction = {
  values: JsonObject;
  /** By JSON Pointer into `values`. */
  details: Record<string, Evidence>;
  pages: number;
  /** In US dollars, counting cached answers in full. Null when a price is unknown. */
  cost: number | null;
  /** What the work takes when nothing is cached. */
  milliseconds: number;
  /** Why the document gave no result. Every cell of it then counts as wrong. */
  failure: string | null;
  /** Present when the failure was a model's, or an outside pipeline's. */
  fault?: ModelFault;
};

/** As against a fault that would hit every document. */
export const isDocumentsFault = (error: unknown): error is DocTuneError =>
  error instanceof DocTuneError && ["unreadable", "too-large"].includes(error.code);

export const withReason = (evidence: Evidence, ...reasons: string[]): Evidence => ({
  ...evidence,
  reasons: [...(evidence.reasons ?? []), ...reasons],
});

export type StageResult = Omit<Prediction, "failure" | "fault">;

export type Fields = Pick<Prediction, "values" | "details">;

/** Null is "none of these". */
export type ClassFinding = { name: string | null; evidence: Evidence };

/** What a stage spent, apart from reading the document. */
export type Effort = Pick<Prediction, "cost" | "milliseconds">;

export function totalEffort(efforts: Effort[]): Effort {
  return {
    cost: totalCost(efforts.map(({ cost }) => cost)),
    milliseconds: sumBy(efforts, ({ milliseconds }) => milliseconds),
  };
}

export function timed<Result>(work: () => Result): Result & { milliseconds: number } {
  const start = performance.now();
  return { ...work(), milliseconds: performance.now() - start };
}
