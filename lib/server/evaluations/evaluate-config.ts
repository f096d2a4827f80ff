import { LRUCache } from "lru-cache";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Compute } from "@/lib/pipeline/compute";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { log } from "@/lib/server/log";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { operation } from "@/lib/server/operation";
import { enqueue, type Payload, type Processor } from "@/lib/server/queues";
import { configInput, storedConfig } from "@/lib/server/store/configs";
import { loadDatasets } from "@/lib/server/store/datasets";
import { despiteDeletions } from "@/lib/server/store/intact";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { measureConfig, predicting } from "./measure-config";
import { helpToPredict, predictTogether } from "./shared-predicting";

export const spendLimitSchema = z
  .number()
  .positive("A spending limit must be more than $0.")
  .default(DEFAULT_SPEND_LIMIT);

/** Has a config measured in the background: on the labels as they are now, unless a snapshot is named. */
export const evaluateConfig = operation({
  input: configInput.extend({ snapshotId: z.string().optional(), spendLimit: spendLimitSchema }),
  needs: "tune",
  async run({ projectId, configId, snapshotId: asked, spendLimit }) {
    await storedConfig(projectId, configId);
    const snapshot = asked
      ? await db().snapshot.findFirst({ where: { id: asked, projectId } })
      : await takeSnapshot(projectId);
    if (!snapshot) throw new DocTuneError("not-found", "This snapshot does not exist.");
    const ids = { configId, snapshotId: snapshot.id };
    await db().evaluationRequest.deleteMany({ where: { configId, failure: { not: null } } });
    await db().evaluationRequest.createMany({ data: { ...ids, spendLimit }, skipDuplicates: true });
    await enqueue("evaluation", ids);
  },
});

/** By snapshot. Someone who edits a config measures it again and again, and waits only for what each edit touched. */
const recentWork = new LRUCache<string, Compute>({ max: 2, ttl: 15 * 60_000, ttlAutopurge: true });

async function evaluate({ helper, ...ids }: Payload<"evaluation">): Promise<void> {
  const request = await db().evaluationRequest.findFirst({
    where: { ...ids, failure: null },
    include: { config: true },
  });
  if (!request) return;
  const paying = await environmentFor({
    projectId: request.config.projectId,
    account: `evaluation:${ids.configId}:${ids.snapshotId}:${request.askedAt.getTime()}`,
    purpose: "evaluation",
    limit: request.spendLimit,
  });
  const compute = recentWork.get(ids.snapshotId) ?? newEnvironment().compute;
  recentWork.set(ids.snapshotId, compute);
  const environment = { ...paying, compute };
  try {
    if (helper) {
      const dataset = (await loadDatasets(ids.snapshotId))[helper.measure];
      await helpToPredict(ids, predicting(request.config, helper.measure, dataset, environment));
    } else {
      await measureConfig({ ...ids, environment, predictAll: (work) => predictTogether(ids, work) });
      await db().evaluationRequest.deleteMany({ where: ids });
    }
  } catch (error) {
    recentWork.delete(ids.snapshotId); // It remembers failures too.
    throw error;
  }
}

export const evaluationProcessor: Processor<"evaluation"> = {
  concurrency: 3,
  // What a helper fails at falls to the worker that sees the evaluation through, which says why.
  process: (payload) =>
    payload.helper
      ? evaluate(payload).catch((err) => log.info({ err, payload }, "Helping with an evaluation ended early"))
      : despiteDeletions(payload.snapshotId, () => evaluate(payload)),
  progress: ({ configId, snapshotId }) => db().pendingPrediction.count({ where: { configId, snapshotId } }),
  async giveUp({ helper, ...ids }, error) {
    if (!helper) await db().evaluationRequest.updateMany({ where: ids, data: { failure: error.message } });
  },
  unfinished: () =>
    db().evaluationRequest.findMany({ where: { failure: null }, select: { configId: true, snapshotId: true } }),
};
