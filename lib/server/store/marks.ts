import type { ReviewRule } from "@/lib/config/review-settings";
import type { Prediction } from "@/lib/pipeline/prediction";
import { type Automation, automationUnder, type ReviewMarks, reviewMarksOf } from "@/lib/pipeline/review/automation";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass } from "@/lib/schema/tasks";
import { byPlace } from "@/lib/scoring/compare-scores";
import type { Cell, ErrorKind } from "@/lib/scoring/score";
import { tally, type Weights, weigh } from "@/lib/scoring/tally";
import { db } from "@/lib/server/db";
import { onePerProcess } from "@/lib/server/one-per-process";
import { recentResults } from "@/lib/server/recent-results";
import type { Scalar } from "@/lib/values/json";
import { type StoredEvaluation, versionOf } from "./evaluations";
import { scoreAgain } from "./score-again";

/**
 * How one prediction scored, without its values. Every count on a page comes from these, so that only the documents
 * whose values are listed have to be scored again.
 */
type Marks = Weights & {
  cells: number;
  precision: number;
  recall: number;
  /** How many cells of each of the evaluation's fields are right. A field is named by its index in the summary. */
  hits: number[];
  misses: [field: number, outcome: ErrorKind, place: string][];
  review: ReviewMarks;
  /** Of a classification. */
  pair?: [expected: Scalar, actual: Scalar];
};

export function marksOf(
  { schema, fields }: { schema: Schema; fields: string[] },
  cells: Cell[],
  prediction: Pick<Prediction, "values" | "details" | "failure">,
): Marks {
  const hits = fields.map(() => 0);
  const misses: Marks["misses"] = [];
  for (const [place, { field, outcome }] of byPlace(cells)) {
    if (outcome === "right") hits[fields.indexOf(field)]++;
    else misses.push([fields.indexOf(field), outcome, place]);
  }
  const [first] = hasOneClass(schema) ? cells : [];
  const { precision, recall } = tally(cells);
  return {
    ...weigh(cells),
    cells: cells.length,
    precision,
    recall,
    hits,
    misses,
    review: reviewMarksOf(schema, prediction, cells),
    pair: first && [first.expected, first.actual],
  };
}

export const fieldsOf = ({ summary }: Pick<StoredEvaluation, "summary">): string[] =>
  summary.fields.map(([path]) => path);

export type Marked = { documentId: string; name: string; hash: string; pages: number; segment: string | null } & Marks;

/** Marks follow from a prediction, so one that was stored without them gets them when it is first looked at. */
async function fillIn(evaluation: StoredEvaluation): Promise<void> {
  const dataset = { schema: evaluation.schema, fields: fieldsOf(evaluation) };
  const bare = await db().prediction.findMany({ where: { evaluationId: evaluation.id, marks: null } });
  for (const prediction of bare) {
    const [{ cells }] = await scoreAgain(evaluation, [prediction]);
    await db().prediction.updateMany({
      where: { evaluationId: evaluation.id, documentId: prediction.documentId },
      data: { marks: JSON.stringify(marksOf(dataset, cells, prediction as unknown as Prediction)) },
    });
  }
}

async function load(evaluation: StoredEvaluation): Promise<Marked[]> {
  // One text for all: the driver takes far longer over thousands of rows.
  const [{ text, isWhole }] = await db().$queryRaw<{ text: string | null; isWhole: boolean | null }[]>`
    SELECT bool_and(p.marks IS NOT NULL) AS "isWhole", string_agg(
      '{"documentId":' || to_json(d.id) || ',"name":' || to_json(d.name) || ',"hash":"' || d.hash || '","pages":' || d.pages
        || ',"segment":' || coalesce(to_json(s.segment), 'null') || ',' || substr(p.marks, 2), ',') AS text
    FROM "Prediction" p
    JOIN "Document" d ON d.id = p."documentId"
    JOIN "SnapshotDocument" s ON s."documentId" = d.id AND s."snapshotId" = ${evaluation.snapshotId}
    WHERE p."evaluationId" = ${evaluation.id}`;
  if (isWhole === false) return fillIn(evaluation).then(() => load(evaluation));
  const documents: Marked[] = JSON.parse(`[${text ?? ""}]`);
  return documents.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}

const recent = onePerProcess("marks", () =>
  recentResults(load, { maxSize: 100_000, sizeCalculation: (documents) => 1 + documents.length }),
);

/** The marks of each of an evaluation's documents, in the order of their names. */
export const markedDocuments = (evaluation: StoredEvaluation): Promise<Marked[]> =>
  recent(versionOf(evaluation), evaluation);

/** What a rule would have done with an evaluation's documents. */
export const automationOf = async (evaluation: StoredEvaluation, rule: ReviewRule): Promise<Automation> =>
  automationUnder(rule, await markedDocuments(evaluation));

/** The first documents that hold `limit` values between them, where each holds `count`. */
export function enoughFor<Each extends { count: number }>(limit: number, documents: Each[]): Each[] {
  let room = limit;
  return documents.filter(({ count }) => {
    const isNeeded = room > 0 && count > 0;
    room -= count;
    return isNeeded;
  });
}
