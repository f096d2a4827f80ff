import { chunk } from "es-toolkit";
import { z } from "zod";
import type { Label } from "@/lib/labels/label";
import type { Refit } from "@/lib/labels/refit";
import { schemaSchema } from "@/lib/schema/schema";
import { inSets } from "@/lib/server/store/documents";
import type { Transaction } from "@/lib/server/store/projects";

/** `before` is the schema that the edit began from. */
export const schemaChangeInput = z.object({ projectId: z.string(), before: schemaSchema, schema: schemaSchema });

/** The documents that a change of fields may touch, read some at a time. Reviews of processed documents are never among them. */
export async function* documentsToRefit(client: Transaction, projectId: string) {
  const all = await client.document.findMany({ where: inSets(projectId), select: { id: true } });
  for (const some of chunk(all, 250)) {
    const documents = await client.document.findMany({
      where: { id: { in: some.map(({ id }) => id) } },
      select: { id: true, label: true, draft: true, lastRefit: true },
    });
    for (const { id, label, draft, lastRefit } of documents) {
      yield { id, label: label as Label, draft: draft as Label, lastRefit: lastRefit as Refit | null };
    }
  }
}
