import { readSettingsSchema } from "@/lib/config/read-settings";
import { sourceOf } from "@/lib/documents/geometry";
import type { PlacedWord } from "@/lib/review/words";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";

/** Every word of a document in reading order, with its box on the page's picture. */
export const getWords = operation({
  input: documentInput,
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run(ids) {
    const { hash } = await findDocument(ids, { hash: true });
    const pages = await compute().read({ file: await localFile(hash), settings: readSettingsSchema.parse({}) });
    return pages
      .flatMap((page) => page.lines.map((words) => ({ page, words })))
      .flatMap(({ page, words }, line) =>
        words.map((word): PlacedWord => ({ text: word.text, line, ...sourceOf(page, [word]) })),
      );
  },
});
