import { groupBy, range, sumBy } from "es-toolkit";
import { DEFAULT_RULE, ERROR_BOUNDS, type ReviewRule } from "@/lib/config/review-settings";
import type { Schema } from "@/lib/schema/schema";
import { misreadUnder } from "@/lib/scoring/is-misread";
import type { Cell } from "@/lib/scoring/score";
import { needsReview, type Output, type Unit, unitsOf } from "./doubts";

/** Every rule of each sort that a project can have, the most lenient first. A threshold is a whole percentage. */
const SCALES: ReviewRule[][] = [
  range(101).map((percent) => ({ ...DEFAULT_RULE, threshold: percent / 100 })),
  ERROR_BOUNDS.toReversed().map((maxError) => ({ maxError })),
];
const scaleOf = ({ threshold }: ReviewRule) => (threshold === undefined ? 1 : 0);

/** For alike units of a document: how many rules of each scale let them pass, their values, and the wrong ones. */
export type ReviewMarks = [thresholds: number, bounds: number, values: number, wrong: number][];

export function reviewMarksOf(
  schema: Schema,
  prediction: Output & { failure: string | null },
  cells: Cell[],
): ReviewMarks {
  // A document that gave no result is never automated.
  if (prediction.failure !== null) return [[0, 0, cells.length, 0]];
  const { units, unitAt } = unitsOf(schema, prediction);
  const passed = (unit: Unit, rules: ReviewRule[]) => rules.findLastIndex((rule) => !needsReview(unit, rule)) + 1;
  const marks = new Map<Unit | undefined, ReviewMarks[number]>(
    units.map((unit) => [unit, [passed(unit, SCALES[0]), passed(unit, SCALES[1]), 0, 0]]),
  );
  const isMisread = misreadUnder(schema);
  for (const cell of cells) {
    const own = marks.get(unitAt(cell.actualAt ?? cell.expectedAt ?? "", cell.actualAt === null));
    if (!own) continue;
    own[2]++;
    if (isMisread(cell)) own[3]++;
  }
  return Object.values(groupBy([...marks.values()], ([thresholds, bounds]) => `${thresholds} ${bounds}`)).map(
    (alike) => [alike[0][0], alike[0][1], sumBy(alike, (mark) => mark[2]), sumBy(alike, (mark) => mark[3])],
  );
}

/** What one rule would have done with some labelled documents. */
export type Automation = {
  rule: ReviewRule;
  values: number;
  /** Values that no one would have looked at, and how many of those are wrong. */
  automated: number;
  wrong: number;
  documents: number;
  /** Documents with nothing to review, and how many of those hold a wrong value. */
  untouched: number;
  untouchedWrong: number;
};

type MarkedDocument = { cells: number; review: ReviewMarks };

export function automationUnder(rule: ReviewRule, documents: MarkedDocument[]): Automation {
  const scale = scaleOf(rule);
  const step = SCALES[scale].findIndex(({ threshold, maxError }) =>
    threshold === undefined ? maxError <= rule.maxError : threshold >= (rule.threshold ?? 0),
  );
  const total = { rule, values: 0, automated: 0, wrong: 0, documents: 0, untouched: 0, untouchedWrong: 0 };
  for (const { cells, review } of documents) {
    const passing = review.filter((mark) => mark[scale] > step);
    const wrong = sumBy(passing, (mark) => mark[3]);
    total.documents++;
    total.values += cells;
    total.automated += sumBy(passing, (mark) => mark[2]);
    total.wrong += wrong;
    if (passing.length < review.length) continue;
    total.untouched++;
    if (wrong > 0) total.untouchedWrong++;
  }
  return total;
}

/** One point for each rule of the same sort as this one, the most lenient first. */
export const automationCurve = (rule: ReviewRule, documents: MarkedDocument[]): Automation[] =>
  SCALES[scaleOf(rule)].map((each) => automationUnder(each, documents));
