import { countBy, sortBy } from "es-toolkit";
import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { evaluationInput, scoredPredictions, storedEvaluation } from "./stored-evaluation";

const filterSchema = z.object({
  /** Without one, every kind of error. */
  outcome: z.enum(["right", "missing", "invented", "wrong", "format", "failed"]).optional(),
  field: z.string().optional(),
  segment: z.string().optional(),
  documentId: z.string().optional(),
  /** One square of a confusion table. */
  pair: z.tuple([z.string().nullable(), z.string().nullable()]).optional(),
});
export type ValueFilter = z.infer<typeof filterSchema>;

/** The cells of an evaluation that pass a filter, and how many there are of each outcome. */
export const listValues = operation({
  input: evaluationInput.extend({ filter: filterSchema.default({}), limit: z.int().min(1).max(100_000).default(50) }),
  needs: "view",
  async run({ filter: { outcome, field, segment, documentId, pair }, limit, ...ids }) {
    const documents = (await scoredPredictions(await storedEvaluation(ids))).filter(
      (document) =>
        (!documentId || document.documentId === documentId) && (segment === undefined || document.segment === segment),
    );
    const values = sortBy(documents, ["name"]).flatMap(({ documentId, name, cells }) =>
      cells
        .filter(
          (cell) =>
            (!field || cell.field === field) && (!pair || (cell.expected === pair[0] && cell.actual === pair[1])),
        )
        .map((cell) => ({ documentId, name, cell })),
    );
    const wanted = values.filter(({ cell }) => (outcome ? cell.outcome === outcome : cell.outcome !== "right"));
    return {
      outcomes: countBy(values, ({ cell }) => cell.outcome),
      total: wanted.length,
      values: wanted.slice(0, limit),
    };
  },
});
