import { z } from "zod";
import type { Evidence } from "@/lib/documents/page";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { placesOf } from "./find-value";

/** What stands behind one value of a document, as each of some evaluations predicted it. `at` is its JSON Pointer. */
export const getEvidence = operation({
  input: documentInput.extend({
    expected: z.union([z.string(), z.number(), z.boolean(), z.null()]),
    values: z.array(z.object({ evaluationId: z.string(), at: z.string().nullable() })).max(2),
  }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run({ values, expected, ...ids }) {
    const { pages, hash } = await findDocument(ids, { pages: true, hash: true });
    const predictions = await db().prediction.findMany({
      where: { documentId: ids.documentId, evaluationId: { in: values.map(({ evaluationId }) => evaluationId) } },
      select: { evaluationId: true, details: true, failure: true },
    });
    return {
      pages,
      expectedPlaces: await placesOf(expected, hash),
      values: values.map(({ evaluationId, at }) => {
        const prediction = predictions.find((each) => each.evaluationId === evaluationId);
        const details = new Map(Object.entries((prediction?.details ?? {}) as Record<string, Evidence>));
        return { evidence: details.get(at ?? "") ?? null, failure: prediction?.failure ?? null };
      }),
    };
  },
});
