import { difference } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { hashValue } from "@/lib/hash";
import { checkHealth, toCheck } from "@/lib/health/check-health";
import type { ListedDocument } from "@/lib/health/finding";
import type { Label } from "@/lib/labels/label";
import type { Environment } from "@/lib/pipeline/environment";
import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { operation } from "@/lib/server/operation";
import { recentResults } from "@/lib/server/recent-results";
import { localFile } from "@/lib/server/storage";
import { truthsOf } from "@/lib/server/store/changed-truth";
import { type StoredProject, storedProject } from "@/lib/server/store/projects";

async function listed(project: StoredProject): Promise<ListedDocument[]> {
  const rows = await db().$queryRaw<Omit<ListedDocument, "truth">[]>`
    SELECT id, name, hash, split, layout, fingerprint->>'text' AS text FROM "Document"
    WHERE "projectId" = ${project.id} AND split IS NOT NULL ORDER BY "createdAt" DESC, name`;
  const truths = await truthsOf(project, rows);
  return rows.map((row) => ({ ...row, truth: truths.get(row.id) ?? null }));
}

/** By project. Each remembers what it has worked out, so that after an edit only the edited field is learned again. */
const environments = new LRUCache<string, Environment>({
  max: 4,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
  memoMethod: () => newEnvironment(),
});

async function check({ project, quick }: { project: StoredProject; quick: boolean }) {
  const all = await listed(project);
  const chosen = toCheck(all);
  const where = { id: { in: chosen.map(({ id }) => id) } };
  const stored = await db().document.findMany({ where, select: { id: true, label: true } });
  const labels = new Map(stored.map(({ id, label }) => [id, label as Label]));
  const documents = await Promise.all(
    chosen.map(async (each) => ({ ...each, file: await localFile(each.hash), label: labels.get(each.id) ?? {} })),
  );
  const environment = environments.memo(project.id);
  const others = difference(all, chosen);
  return checkHealth({ schema: project.schema, documents, others, environment, quick }).catch((error) => {
    // It would remember the failure too.
    environments.delete(project.id);
    throw error;
  });
}

/** The check learns from the labels, which takes seconds, so its result stands until something that it reads changes. */
const recent = recentResults(check, { max: 8 });

export const getLabelHealth = operation({
  input: z.object({
    projectId: z.string(),
    quick: z.boolean().default(false).describe("Leaves out the checks that take learning."),
  }),
  needs: "label",
  audit: { kind: "view", action: "Viewed label health" },
  async run({ projectId, quick }) {
    const project = await storedProject(projectId);
    const [{ state }] = await db().$queryRaw<{ state: string | null }[]>`
      SELECT sum(hashtextextended((id, name, split, layout, revision, fingerprint IS NULL)::text, 0))::text AS state
      FROM "Document" WHERE "projectId" = ${projectId} AND split IS NOT NULL`;
    return recent(hashValue([projectId, project.schema, state, quick]), { project, quick });
  },
});
