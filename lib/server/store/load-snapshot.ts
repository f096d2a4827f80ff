import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import type { Split } from "@/lib/labels/split";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import { localFile } from "@/lib/server/storage";
import type { JsonObject } from "@/lib/values/json";

type FrozenDocument = {
  id: string;
  /** For people. The pipeline and the optimizer are never given it. */
  name: string;
  file: DocumentFile;
  pages: number;
  split: Split;
  segment: string | null;
  truth: JsonObject;
};

/** Documents come in the order of their hashes, so that the same files give the same folds in any project. */
export async function loadSnapshot(snapshotId: string) {
  const snapshot = await db().snapshot.findUnique({
    where: { id: snapshotId },
    include: {
      documents: {
        include: { document: { select: { name: true, hash: true, pages: true } } },
        orderBy: { document: { hash: "asc" } },
      },
    },
  });
  if (!snapshot) throw new DocTuneError("not-found", "This snapshot no longer exists.");
  const documents = await Promise.all(
    snapshot.documents.map(
      async ({ documentId, document: { name, hash, pages }, split, segment, truth }): Promise<FrozenDocument> => ({
        id: documentId,
        name,
        file: await localFile(hash),
        pages,
        split,
        segment,
        truth: truth as JsonObject,
      }),
    ),
  );
  const { id, number, projectId, deletedDocuments } = snapshot;
  return { id, number, projectId, deletedDocuments, schema: snapshot.schema as Schema, documents };
}
