import type { Label } from "@/lib/labels/label";
import type { Fingerprint } from "@/lib/labels/layouts";
import { confirmedValues } from "@/lib/labels/plain-values";
import type { Split, SplitCandidate } from "@/lib/labels/split";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass } from "@/lib/schema/tasks";
import { compute } from "@/lib/server/compute";
import { inSets } from "@/lib/server/store/documents";
import type { StoredProject, Transaction } from "@/lib/server/store/projects";

type Placeable = { hash: string; label: unknown; fingerprint: unknown; split: Split | null };

/** Documents as the split rules see them, in the same order. */
export async function splitCandidates(schema: Schema, documents: Placeable[]): Promise<SplitCandidate[]> {
  const fingerprints = documents.map(({ fingerprint }) => fingerprint as Fingerprint | null);
  const layouts = await compute().groupLayouts(fingerprints.map((fingerprint) => fingerprint?.sketch ?? []));
  return documents.map(({ hash, label, split }, index) => {
    const truth = confirmedValues(schema, label as Label);
    const kind = hasOneClass(schema) && truth.class ? `class ${truth.class}` : `layout ${layouts[index]}`;
    return { hash, text: fingerprints[index]?.text ?? null, truth, kind, split };
  });
}

export async function placedDocuments(project: StoredProject, transaction: Transaction) {
  const documents = await transaction.document.findMany({
    where: inSets(project.id),
    select: { id: true, hash: true, label: true, fingerprint: true, split: true },
    orderBy: { hash: "asc" },
  });
  const candidates = await splitCandidates(project.schema, documents);
  return candidates.map((candidate, index) => ({ ...candidate, id: documents[index].id }));
}
