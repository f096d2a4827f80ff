import { z } from "zod";
import { checkHealth } from "@/lib/health/check-health";
import type { Label } from "@/lib/labels/label";
import type { Fingerprint } from "@/lib/labels/layouts";
import { withReuse } from "@/lib/pipeline/reuse";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/projects/stored-project";
import { localFile } from "@/lib/server/storage";

export const getLabelHealth = operation({
  input: z.object({ projectId: z.string() }),
  needs: "label",
  async run({ projectId }) {
    const { schema } = await storedProject(projectId);
    const stored = await db().document.findMany({
      where: { projectId },
      select: { id: true, name: true, hash: true, split: true, label: true, layout: true, fingerprint: true },
      orderBy: [{ createdAt: "desc" }, { name: "asc" }],
    });
    const documents = await Promise.all(
      stored.map(async ({ hash, label, fingerprint, ...document }) => ({
        ...document,
        file: await localFile(hash),
        label: label as Label,
        text: (fingerprint as Fingerprint | null)?.text ?? null,
      })),
    );
    return checkHealth({ schema, documents, environment: { compute: withReuse(compute()) } });
  },
});
