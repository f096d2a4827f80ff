import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { Source } from "@/lib/documents/page";
import { fallBackTo } from "@/lib/errors";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { isBlank, type Scalar } from "@/lib/values/json";

const PLACES_MARKED = 12;

/** Where a value is printed. Nowhere, in a document that cannot be read. */
export async function placesOf(value: Scalar, hash: string): Promise<Source[]> {
  if (isBlank(value)) return [];
  const places = await compute()
    .locate({ part: { file: await localFile(hash) }, read: readSettingsSchema.parse({}), value })
    .catch(fallBackTo([]));
  return places.slice(0, PLACES_MARKED).map(({ page, box }) => ({ page, box }));
}

export const findValue = operation({
  input: documentInput.extend({ value: z.union([z.string(), z.number()]) }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  run: async ({ value, ...ids }) => placesOf(value, (await findDocument(ids, { hash: true })).hash),
});
