import type { Evidence, Page, Source } from "@/lib/documents/page";
import type { Json } from "@/lib/values/json";

/** A document to learn one target from, with that target's confirmed value (null when confirmed blank). */
export type Example = { pages: Page[]; value: Json };

export type Answer = { value: Json; evidence: Evidence };

/** One target's value in one document. */
export type Found = {
  value: Json;
  /** By JSON Pointer from `value`: "" for a single value or a whole list, "/0/amount" for a cell. */
  details: Record<string, Evidence>;
  /** Where else to look: the places of the best few candidates, best first, even when the value is blank. */
  alternatives?: Source[];
  /** For a table: the lines that name its columns. */
  headings?: Source[];
  /** For a single value, the next best answers, which relations between fields may promote. */
  runnersUp?: Answer[];
};

/** A value with a reason for doubt may still be right, but it must not pass for sure. */
export const FLAGGED_CONFIDENCE = 0.5;

export const withFlags = (evidence: Evidence, flags: string[]): Evidence =>
  flags.length === 0
    ? evidence
    : {
        ...evidence,
        confidence: Math.min(evidence.confidence, FLAGGED_CONFIDENCE),
        flags: [...new Set([...(evidence.flags ?? []), ...flags])],
      };
