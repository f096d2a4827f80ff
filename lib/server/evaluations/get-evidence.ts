import { z } from "zod";
import type { Evidence } from "@/lib/documents/page";
import { db } from "@/lib/server/db";
import { documentInput, findDocument } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";

/** What stands behind one value of a document, as each of some evaluations predicted it. `at` is its JSON Pointer. */
export const getEvidence = operation({
  input: documentInput.extend({
    values: z.array(z.object({ evaluationId: z.string(), at: z.string().nullable() })).max(2),
  }),
  needs: "view",
  async run({ values, ...ids }) {
    const { pages } = await findDocument(ids, { pages: true });
    const predictions = await db().prediction.findMany({
      where: { documentId: ids.documentId, evaluationId: { in: values.map(({ evaluationId }) => evaluationId) } },
      select: { evaluationId: true, details: true, failure: true },
    });
    return {
      pages,
      values: values.map(({ evaluationId, at }) => {
        const prediction = predictions.find((each) => each.evaluationId === evaluationId);
        const details = new Map(Object.entries((prediction?.details ?? {}) as Record<string, Evidence>));
        return { evidence: details.get(at ?? "") ?? null, failure: prediction?.failure ?? null };
      }),
    };
  },
});
