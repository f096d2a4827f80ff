import type { Label } from "@/lib/labels/label";
import { confirmedValues } from "@/lib/labels/plain-values";
import { countConfirmed } from "@/lib/labels/progress";
import { groupCopies } from "@/lib/labels/split";
import type { Schema } from "@/lib/schema/schema";
import { scoreDocument } from "@/lib/scoring/score-document";

/** Work on stored labels and predictions. They travel as JSON text, which costs the sender next to nothing. */
export const recordJobs = {
  /** `values` is null for a document that failed. */
  scoreRecords: async (job: { schema: Schema; records: { truth: string; values: string | null }[] }) =>
    job.records.map(({ truth, values }) =>
      scoreDocument({ schema: job.schema, truth: JSON.parse(truth), values: JSON.parse(values ?? "null") }),
    ),

  /** The indexes of each group of two or more copies. */
  findCopies: async (documents: { hash: string; text: string | null; truth: string | null }[]) =>
    groupCopies(documents.map((document, index) => ({ ...document, index, truth: JSON.parse(document.truth ?? "{}") })))
      .filter((copies) => copies.length > 1)
      .map((copies) => copies.map(({ index }) => index)),

  /** What a snapshot keeps of each label, or null for one with no confirmed value. */
  freezeLabels: async ({ schema, labels }: { schema: Schema; labels: string[] }) =>
    labels.map((text) => {
      const label: Label = JSON.parse(text);
      const truth = confirmedValues(schema, label);
      return Object.keys(truth).length > 0 ? { truth: JSON.stringify(truth), ...countConfirmed(schema, label) } : null;
    }),
};
