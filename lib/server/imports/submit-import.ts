import { randomUUID } from "node:crypto";
import { z } from "zod";
import { MOST_FILES } from "@/lib/exchange/import-limits";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { enqueue } from "@/lib/server/queues";
import { findImport, importInput } from "@/lib/server/store/staging";
import { fileNameSchema } from "./upload-file";

/** Hands the uploaded files to a worker. Those that could not be uploaded are listed with the rest. */
export const submitImport = operation({
  input: importInput.extend({
    failed: z
      .array(z.object({ name: fileNameSchema, message: z.string().max(1000) }))
      .max(MOST_FILES)
      .default([]),
  }),
  needs: "label",
  async run({ failed, ...ids }) {
    const { id: importId } = await findImport(ids);
    await db().importFile.createMany({
      data: failed.map((file) => ({ ...file, id: randomUUID(), importId, outcome: "refused" })),
      skipDuplicates: true,
    });
    await db().import.updateMany({ where: { id: importId, status: "uploading" }, data: { status: "importing" } });
    await enqueue("import", { importId });
    return {};
  },
});
