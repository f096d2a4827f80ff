import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import type { StoredSummary } from "./figure";

export const evaluationInput = z.object({ projectId: z.string(), evaluationId: z.string() });

export async function storedEvaluation({ projectId, evaluationId }: z.infer<typeof evaluationInput>) {
  const row = await db().evaluation.findFirst({
    where: { id: evaluationId, config: { projectId } },
    include: { snapshot: true },
  });
  if (!row) throw new DocTuneError("not-found", "This evaluation does not exist.");
  return { ...row, summary: row.summary as StoredSummary, schema: row.snapshot.schema as Schema };
}
export type StoredEvaluation = Awaited<ReturnType<typeof storedEvaluation>>;

/** Names an evaluation's predictions as they stand: only deleting a document changes them. */
export const versionOf = ({ id, snapshot }: StoredEvaluation): string => `${id} ${snapshot.deletedDocuments}`;
