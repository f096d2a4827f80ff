import { sum, sumBy } from "es-toolkit";
import { z } from "zod";
import type { Cell } from "@/lib/scoring/score";
import { ERROR_KINDS } from "@/lib/scoring/score";
import { operation } from "@/lib/server/operation";
import { evaluationInput, storedEvaluation } from "@/lib/server/store/evaluations";
import { enoughFor, fieldsOf, markedDocuments } from "@/lib/server/store/marks";
import { scoreAgain } from "@/lib/server/store/score-again";

const filterSchema = z.object({
  /** Without one, every kind of error. */
  outcome: z.enum(["right", ...ERROR_KINDS]).optional(),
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
  audit: { kind: "view", action: "Viewed an evaluation's values" },
  async run({ filter: { outcome, field, segment, documentId, pair }, limit, ...ids }) {
    const evaluation = await storedEvaluation(ids);
    const documents = (await markedDocuments(evaluation)).filter(
      (document) =>
        (!documentId || document.documentId === documentId) &&
        (segment === undefined || document.segment === segment) &&
        (!pair || (document.pair?.[0] === pair[0] && document.pair[1] === pair[1])),
    );
    const isWanted = (each: Cell["outcome"]) => (outcome ? each === outcome : each !== "right");
    const only = field ? fieldsOf(evaluation).indexOf(field) : undefined;

    const outcomes: Partial<Record<Cell["outcome"], number>> = {};
    function note(each: Cell["outcome"], count: number): number {
      if (count > 0) outcomes[each] = (outcomes[each] ?? 0) + count;
      return isWanted(each) ? count : 0;
    }
    const counted = documents.map(({ documentId, hits, misses }) => ({
      documentId,
      count:
        note("right", only === undefined ? sum(hits) : (hits[only] ?? 0)) +
        sumBy(misses, ([index, each]) => note(each, Number(only === undefined || index === only))),
    }));

    const values = (await scoreAgain(evaluation, enoughFor(limit, counted))).flatMap(({ id, name, cells }) =>
      cells
        .filter((cell) => (!field || cell.field === field) && isWanted(cell.outcome))
        .map((cell) => ({ documentId: id, name, cell })),
    );
    return { outcomes, total: sumBy(counted, ({ count }) => count), values: values.slice(0, limit) };
  },
});
