import type { Scalar } from "@/lib/values/json";

/** `format`: the same value, written another way. `failed`: the document gave no result at all. */
export const ERROR_KINDS = ["missing", "invented", "wrong", "format", "failed"] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

export type Cell = {
  /** The field's path: `total`, `buyer.name`, `line_items[].amount`, `class`, `sections`. */
  field: string;
  /** JSON Pointers into the label and the prediction; null on the side that lacks the row. */
  expectedAt: string | null;
  actualAt: string | null;
  expected: Scalar;
  actual: Scalar;
  outcome: "right" | ErrorKind;
  weight: number;
  /** Under a graded comparator, the share of its weight that a cell earns though it is not right. */
  credit?: number;
  /** The question that it answers, where one came with the document. */
  question?: string;
};

/** Rows paired well enough (tp), paired but too different (fd), spare in the prediction (fa) or in the label (fn). */
export type RowCounts = { tp: number; fd: number; fa: number; fn: number };

/**
 * Pages given the right class; sections with the right class and pages in any order; and those with their pages in
 * the right order too, which are the `sections` cells.
 */
export type SplitFigures<T> = { pages: T; sections: T; order: T };

export type DocumentScore = {
  cells: Cell[];
  rows: RowCounts;
  splitting?: SplitFigures<{ right: number; total: number }>;
};

export type ScoredDocument = DocumentScore & { id: string; segment: string | null };

/** Every share runs from 0 to 1 and is weighted; the counts are not. */
export type Tally = {
  accuracy: number;
  precision: number;
  recall: number;
  cells: number;
  right: number;
  errors: Record<ErrorKind, number>;
};

/** With the accuracy's 95% interval, by bootstrap over documents. */
export type Estimate = Tally & { interval: [number, number] };

export type Summary = Estimate & {
  rows: RowCounts;
  fields: Record<string, Estimate>;
  segments: Record<string, Estimate>;
  documents: Record<string, Tally>;
  splitting?: SplitFigures<number>;
  /** On the tuning set: documents whose layout was among those learned from, and documents with their layout left out. */
  layouts?: { known: Estimate | null; new: Estimate | null };
};

/** A cell that one side has right and the other has not. It is null on a side that, rightly, has no such cell. */
export type CellChange = { document: string; before: Cell | null; after: Cell | null };

/** How a second set of scores stands against a first, on the documents that both have. */
export type Comparison = {
  documents: number;
  /** The second's accuracy less the first's, with its 95% interval by paired bootstrap. */
  difference: number;
  interval: [number, number];
  /** The share of resamples in which the second is ahead; a tie counts half. */
  chanceBetter: number;
  /** Whether the difference is more than the luck of which documents were labelled. */
  real: boolean;
  /** About how many more documents would show a difference of this size. 0 once it is real; null if there is none. */
  moreDocuments: number | null;
  better: CellChange[];
  worse: CellChange[];
};
