import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import { batchInput, jobInput, storedBatch, storedJob } from "@/lib/server/store/batches";
import { pipelineOf } from "@/lib/server/store/configs";
import { resultOf, summarizeBatches } from "@/lib/server/store/results";

export const MOST_SECONDS_WAITED = 300;

/** Seconds to wait for the work to finish before answering with how it stands. */
const wait = z.number().min(0).max(MOST_SECONDS_WAITED).default(0);

async function waitFor(jobs: Prisma.JobWhereInput, seconds: number): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  const isQueued = () => db().job.findFirst({ where: { ...jobs, status: "queued" }, select: { id: true } });
  for (let pause = 15; Date.now() < deadline && (await isQueued()); pause = Math.min(pause * 1.2, 100))
    await sleep(pause);
}

const SHOWN = {
  all: {},
  waiting: { review: "waiting" },
  failed: { status: "failed" },
} satisfies Record<string, Prisma.JobWhereInput>;

export const getBatch = operation({
  input: batchInput.extend({
    show: z.enum(["all", "waiting", "failed"]).default("all"),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(100),
    wait,
  }),
  needs: "view",
  audit: { kind: "view", action: "Viewed a batch" },
  async run({ show, offset, limit, wait, ...where }) {
    const batch = await storedBatch(where);
    await waitFor(where, wait);
    // The counts are read first, so that the documents are never behind them.
    const [summary] = await summarizeBatches([batch.id]);
    const jobs = await db().job.findMany({
      where: { ...where, ...SHOWN[show] },
      orderBy: { position: "asc" },
      skip: offset,
      take: limit,
    });
    return { summary, results: jobs.map(resultOf), schema: pipelineOf(batch.config).schema };
  },
});

export const getResult = operation({
  input: jobInput.extend({ wait }),
  needs: "view",
  audit: { kind: "view", action: "Viewed a result" },
  async run({ wait, ...ids }) {
    await waitFor({ id: ids.jobId, projectId: ids.projectId }, wait);
    return resultOf(await storedJob(ids));
  },
});
