import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { Evidence, Source } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { documentInput, findDocument } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { isBlank, type Scalar } from "@/lib/values/json";

const PLACES_MARKED = 12;

/** Where a value is printed. Nowhere, in a document that cannot be read. */
async function placesOf(value: Scalar, hash: string): Promise<Source[]> {
  if (isBlank(value)) return [];
  const places = await compute()
    .locate({ part: { file: await localFile(hash) }, read: readSettingsSchema.parse({}), value })
    .catch((error) => (error instanceof DocTuneError ? [] : Promise.reject(error)));
  return places.slice(0, PLACES_MARKED).map(({ page, box }) => ({ page, box }));
}

/** What stands behind one value of a document, as each of some evaluations predicted it. `at` is its JSON Pointer. */
export const getEvidence = operation({
  input: documentInput.extend({
    expected: z.union([z.string(), z.number(), z.boolean(), z.null()]),
    values: z.array(z.object({ evaluationId: z.string(), at: z.string().nullable() })).max(2),
  }),
  needs: "view",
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
