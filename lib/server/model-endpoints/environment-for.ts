import type { DocumentFile } from "@/lib/documents/page";
import { hashValue } from "@/lib/hash";
import type { Environment } from "@/lib/pipeline/environment";
import { type AnswerCache, createModels } from "@/lib/providers/create-models";
import type { Models } from "@/lib/providers/model";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { documentSkillsFolder } from "@/lib/server/home";
import { onePerProcess } from "@/lib/server/one-per-process";
import { memoryOfFile } from "@/lib/server/store/document-memory";
import { checkingAccess, endpointsFor, explainingWithheld } from "./project-access";
import { sharedGate } from "./shared-gate";
import { type Allowance, sharedBudget } from "./spend";

/** An answer is kept with the project's document that it is about, or else with a batch's, and goes when that does. */
function answerCache(projectId: string, scope: string): AnswerCache {
  const scoped = (key: string) => hashValue([projectId, scope, key]);
  return {
    async get(key) {
      const row = await db().cachedAnswer.findUnique({ where: { key: scoped(key) } });
      return row ? JSON.parse(row.answer) : undefined;
    },
    async set(key, answer, hash) {
      await db().$executeRaw`
        WITH own AS (
          SELECT id FROM "Document" WHERE "projectId" = ${projectId} AND hash = ${hash} LIMIT 1 FOR KEY SHARE
        ), sent AS (
          SELECT id FROM "Job" WHERE "projectId" = ${projectId} AND hash = ${hash} AND NOT EXISTS (SELECT FROM own)
          ORDER BY "createdAt" DESC LIMIT 1 FOR KEY SHARE
        )
        INSERT INTO "CachedAnswer" (key, "documentId", "jobId", answer)
        SELECT ${scoped(key)}, own.id, sent.id, ${JSON.stringify(answer)} FROM own FULL JOIN sent ON TRUE
        ON CONFLICT DO NOTHING`;
    },
  };
}

/**
 * What the pipeline or an agent works with on a server: the thread pool, and the models that the project may use, paid
 * from one allowance. Every call that is made for a project comes through here.
 */
export async function environmentFor(
  options: Allowance & {
    /** Only answers that were given under the same scope are reused, so a new one bypasses the cache. */
    cacheScope?: string;
    /** Once it is aborted, no further call starts. */
    signal?: AbortSignal;
  },
): Promise<Environment & { models: Models }> {
  const { projectId, cacheScope = "", signal } = options;
  const { allowed, withheld } = await endpointsFor(projectId);
  const models = createModels({
    endpoints: allowed,
    budget: sharedBudget(options),
    gate: checkingAccess(onePerProcess("gate", sharedGate), projectId, allowed),
    cache: answerCache(projectId, cacheScope),
    signal,
  });
  const memoryOf = ({ hash }: DocumentFile) => memoryOfFile(projectId, hash);
  return {
    compute: compute(),
    models: explainingWithheld(models, withheld),
    agent: { skillsFolder: documentSkillsFolder(), memoryOf },
  };
}
