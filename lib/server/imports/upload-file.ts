import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { cleanName } from "@/lib/exchange/file-names";
import { checkCount, checkSize, LONGEST_NAME } from "@/lib/exchange/import-limits";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { findImport, flushStaged, importInput, removeStaged, stageFile } from "@/lib/server/store/staging";

export const fileNameSchema = z
  .string()
  .max(LONGEST_NAME)
  .transform(cleanName)
  .pipe(z.string().min(1, "A file needs a name."));

export const uploadFile = operation({
  input: importInput.extend({
    name: fileNameSchema,
    /** As declared, for a quick refusal. What arrives is counted as well. */
    bytes: z.number(),
    content: z.custom<AsyncIterable<Uint8Array>>(),
  }),
  needs: "label",
  async run({ name, bytes, content, ...ids }) {
    const { id: importId, status } = await findImport(ids);
    if (status !== "uploading") throw new DocTuneError("conflict", "This import has already begun. Start another.");
    checkSize(name, bytes);
    checkCount((await db().importFile.count({ where: { importId } })) + 1);
    const id = await stageFile(importId, name, content);
    await flushStaged(importId, [id]);
    const { count } = await db().importFile.createMany({ data: [{ id, importId, name }], skipDuplicates: true });
    if (count > 0) return {};
    await removeStaged(importId, id);
    throw new DocTuneError("conflict", "Another file in this import has the same name. Drop this one on its own.");
  },
});
