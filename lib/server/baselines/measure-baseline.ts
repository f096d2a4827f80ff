import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { measureConfig } from "@/lib/server/evaluations/measure-config";
import { log } from "@/lib/server/log";
import { costsMoney } from "@/lib/server/store/configs";

/** Gives a run its dotted line. A baseline that costs money to measure waits for a person to ask. Never fails. */
export async function measureBaseline(
  {
    projectId,
    snapshotId,
  }: {
    projectId: string;
    snapshotId: string;
  },
  signal?: AbortSignal,
): Promise<void> {
  try {
    const row = await db().config.findFirst({ where: { projectId, pinned: true } });
    if (!row || costsMoney(row)) return;
    await measureConfig({ configId: row.id, snapshotId, environment: newEnvironment(signal) });
    await db().evaluationRequest.deleteMany({ where: { configId: row.id, failure: { not: null } } });
  } catch (err) {
    if (!signal?.aborted) log.warn({ err, projectId }, "The baseline could not be measured");
  }
}
