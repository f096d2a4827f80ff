import { z } from "zod";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";

/** The `page` and `width` of a request for a page's picture, as they stand in its address. */
const pageViewSchema = z.object({
  page: z.coerce.number<string>().int().min(1),
  width: z.coerce.number<string | undefined>().int().min(40).max(4000).default(1400),
});

export const getPageImage = operation({
  input: documentInput.extend(pageViewSchema.shape),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run({ page, width, ...ids }) {
    const { hash } = await findDocument(ids, { hash: true });
    return compute().render({ file: await localFile(hash), page, width });
  },
});
