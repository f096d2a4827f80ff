import type { Scalar } from "@/lib/values/json";

/** `format`: the same value, written another way. `failed`: the document gave no result at all. */
export type ErrorKind = "missing" | "invented" | "wrong" | "format" | "failed";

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
};

/** Rows paired well enough (tp), paired but too different (fd), spare in the prediction (fa) or in the label (fn). */
export type RowCounts = { tp: number; fd: number; fa: number; fn: number };

export type DocumentScore = { cells: Cell[]; rows: RowCounts };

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
};
