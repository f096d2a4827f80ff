import { LRUCache } from "lru-cache";
import { type Fingerprint, isOfLayout } from "@/lib/labels/layouts";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { compute } from "@/lib/server/compute";
import { loadFittedConfig } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { environmentFor } from "@/lib/server/endpoints/environment-for";
import { enqueue, type Processor } from "@/lib/server/queues";
import { localFile } from "@/lib/server/storage";
import { doubtsOf } from "./doubts";

/** How many documents a sweep queues again at most. The next sweep takes the next ones. */
const SWEPT = 2000;

/** The first documents of every batch go before the later ones of any, so a long batch holds up no short one. */
const payloadOf = ({ id, position }: { id: string; position: number }) => ({ jobId: id, priority: position });

export const queueJobs = (jobs: { id: string; position: number }[]) => enqueue("process", jobs.map(payloadOf));

const configs = new LRUCache<string, FittedConfig, { projectId: string; configId: string }>({
  max: 8,
  fetchMethod: (_key, _stale, { context: { projectId, configId } }) => loadFittedConfig(projectId, configId),
  ignoreFetchAbort: true,
});

/** One labelled tuning document of each layout stands for it. */
async function knownSketches(projectId: string): Promise<number[][]> {
  const rows = await db().$queryRaw<{ fingerprint: Fingerprint }[]>`
    SELECT DISTINCT ON (layout) fingerprint FROM "Document"
    WHERE "projectId" = ${projectId} AND split = 'eval' AND progress <> 'unlabelled' AND fingerprint IS NOT NULL
    ORDER BY layout, "createdAt", hash`;
  return rows.map(({ fingerprint }) => fingerprint.sketch);
}

const sketches = new LRUCache<string, number[][], string>({
  max: 20,
  ttl: 60_000,
  fetchMethod: (_batchId, _stale, { context: projectId }) => knownSketches(projectId),
  ignoreFetchAbort: true,
});

async function executeJob(id: string): Promise<void> {
  const where = { id, status: "queued" as const };
  const job = await db().job.findUnique({
    where,
    include: { batch: { include: { config: { select: { forgotten: true } } } } },
  });
  if (!job?.hash) return;
  const { projectId, configId, threshold, spendLimit, config } = job.batch;
  const fitted = await configs.forceFetch(`${configId} ${config.forgotten}`, { context: job.batch });
  const file = await localFile(job.hash);

  const environment = await environmentFor({
    projectId,
    account: `batch:${job.batchId}`,
    purpose: "processing",
    limit: spendLimit,
  });
  const { values, details, pages, cost, failure } = await runPipeline({ fitted, file, environment });
  if (failure !== null) {
    await db().job.updateMany({ where, data: { status: "failed", failure, cost } });
    return;
  }
  const doubts = doubtsOf(fitted.config.schema, { values, details }, threshold);
  const { sketch } = await compute().fingerprint({ file, settings: fitted.config.read });
  const known = await sketches.forceFetch(job.batchId, { context: projectId });
  const knownLayout = known.length === 0 || known.some((each) => isOfLayout(sketch, each));
  await db().job.updateMany({
    where,
    data: {
      status: "done",
      values,
      details,
      pages,
      cost,
      doubts,
      knownLayout,
      review: doubts.length > 0 ? "waiting" : "none",
    },
  });
}

export const jobProcessor: Processor<"process"> = {
  concurrency: 8,
  process: ({ jobId }) => executeJob(jobId),
  giveUp: ({ jobId }, { message: failure }) =>
    db().job.updateMany({ where: { id: jobId, status: "queued" }, data: { status: "failed", failure } }),
  async unfinished() {
    const select = { id: true, position: true };
    return (
      await db().job.findMany({ where: { status: "queued" }, orderBy: { position: "asc" }, take: SWEPT, select })
    ).map(payloadOf);
  },
};
