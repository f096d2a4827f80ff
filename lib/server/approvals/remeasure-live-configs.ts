import { READER_VERSION } from "@/lib/documents/read-cache";
import { db } from "@/lib/server/db";
import { evaluateConfig } from "@/lib/server/evaluations/evaluate-config";
import { systemActor } from "@/lib/server/permissions";
import { costsMoney, storedConfig } from "@/lib/server/store/configs";

/**
 * Asks, once, for a new figure for each live config whose figures all date from before an upgrade that reads pages
 * differently. One that costs money waits for a person to ask.
 */
export async function remeasureLiveConfigs(): Promise<void> {
  const unchecked = await db().$queryRaw<{ projectId: string; configId: string }[]>`
    SELECT c."projectId", c.id AS "configId"
    FROM (SELECT DISTINCT ON ("projectId") "configId" FROM "Approval" ORDER BY "projectId", number DESC) live
    JOIN "Config" c ON c.id = live."configId" WHERE c."checkedReaderVersion" < ${READER_VERSION}`;
  for (const { projectId, configId } of unchecked) {
    const current = await db().evaluation.count({ where: { configId, readerVersion: { gte: READER_VERSION } } });
    const isMeasured = (await db().evaluation.count({ where: { configId } })) > 0;
    if (isMeasured && current === 0 && !costsMoney(await storedConfig(projectId, configId))) {
      await evaluateConfig(systemActor, { projectId, configId });
    }
    await db().config.updateMany({ where: { id: configId }, data: { checkedReaderVersion: READER_VERSION } });
  }
}
