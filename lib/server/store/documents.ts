import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";

export const documentInput = z.object({ projectId: z.string(), documentId: z.string() });

export const documentsInput = z.object({ projectId: z.string(), documentIds: z.array(z.string()).min(1).max(1000) });

export const splitSchema = z.enum(["eval", "test"]);

/** The documents of the tuning and test sets, without the processed ones that are under review. */
export const inSets = (projectId: string) => ({ projectId, split: { not: null } });

export const noSuchDocument = () => new DocTuneError("not-found", "This document is not in the project any more.");

export async function findDocument<Select extends Prisma.DocumentSelect>(
  { projectId, documentId }: z.infer<typeof documentInput>,
  select: Select,
) {
  const document = await db().document.findUnique({ where: { id: documentId, projectId }, select });
  if (!document) throw noSuchDocument();
  return document;
}
