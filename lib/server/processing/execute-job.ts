import { type Fingerprint, fingerprintOf, isOfLayout } from "@/lib/labels/layouts";
import { duplicateKey } from "@/lib/matching/duplicate-key";
import { isOfOtherKind } from "@/lib/matching/other-kind";
import type { Compute } from "@/lib/pipeline/compute";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import { readsOnDemand } from "@/lib/pipeline/reads-on-demand";
import { readsOnce } from "@/lib/pipeline/reads-once";
import { overriding } from "@/lib/pipeline/reuse";
import { doubtsOf, withReview } from "@/lib/pipeline/review/doubts";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { type Hold, isOpen } from "@/lib/review/findings";
import { hasQuestions } from "@/lib/schema/questions";
import { hasOwnFields } from "@/lib/schema/tasks";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { type Batch, Prisma, type Project } from "@/lib/server/generated/client";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { enqueue, type Processor } from "@/lib/server/queues";
import { recentResults } from "@/lib/server/recent-results";
import { localFile } from "@/lib/server/storage";
import { loadFittedConfig } from "@/lib/server/store/configs";
import { announcing } from "@/lib/server/store/deliveries";
import { claimKeys } from "@/lib/server/store/duplicates";
import { type LookupSettings, matchValues } from "@/lib/server/store/matches";
import { ruleOf } from "@/lib/server/store/review-rule";
import { workOwner } from "@/lib/server/work-owner";
import type { JsonObject } from "@/lib/values/json";

/** How many documents a sweep queues again at most. The next sweep takes the next ones. */
const SWEPT = 2000;

/** The first documents of every batch go before the later ones of any, so a long batch holds up no short one. */
const payloadOf = ({ id, position }: { id: string; position: number }) => ({ jobId: id, priority: position });

export const queueJobs = (jobs: { id: string; position: number }[]) => enqueue("process", jobs.map(payloadOf));

const recentConfig = recentResults(({ projectId, configId }: QueuedJob) => loadFittedConfig(projectId, configId), {
  max: 8,
});

/** One labelled tuning document of each layout stands for it. */
async function knownSketches(projectId: string): Promise<number[][]> {
  const rows = await db().$queryRaw<{ fingerprint: Fingerprint }[]>`
    SELECT DISTINCT ON (layout) fingerprint FROM "Document"
    WHERE "projectId" = ${projectId} AND split = 'eval' AND progress <> 'unlabelled' AND fingerprint IS NOT NULL
    ORDER BY layout, "createdAt", hash`;
  return rows.map(({ fingerprint }) => fingerprint.sketch);
}

const recentSketches = recentResults(knownSketches, { max: 20, ttl: 60_000 });

type QueuedJob = Pick<Batch, "projectId" | "configId" | "maxError" | "threshold" | "spendLimit"> &
  Pick<Project, "duplicateFields" | "holdsDuplicates" | "setsAside" | "auditShare"> & {
    id: string;
    /** The first document that was sent with the same bytes, if that is another. */
    sameFileId: string | null;
    lookups: LookupSettings[];
    batchId: string;
    hash: string;
    forgotten: number;
    questions: JsonObject | null;
  };

/** Runs the config on a document, and gives its fingerprint unless it failed. */
async function read({ projectId, batchId, hash, spendLimit, questions }: QueuedJob, fitted: FittedConfig) {
  const file = await localFile(hash);
  let fingerprint: Fingerprint | undefined;
  const findTargets: Compute["findTargets"] = async (job) => {
    const result = await compute().findTargets({ ...job, final: true });
    fingerprint = result.fingerprint;
    return result;
  };
  const environment = readsOnce(fitted.config)
    ? { compute: overriding(compute(), { findTargets }) }
    : await environmentFor({ projectId, account: `batch:${batchId}`, purpose: "processing", limit: spendLimit });
  const prediction = await runPipeline({ fitted, file, environment, questions: questions ?? undefined });
  // A layout is known by its first page.
  const ocrOnly = readsOnDemand(fitted.config) ? { 1: 1 } : undefined;
  if (prediction.failure === null)
    fingerprint ??= await compute().fingerprint({ file, settings: fitted.config.read, ocrOnly });
  return { ...prediction, fingerprint: fingerprint ?? fingerprintOf([]) };
}

/** Ends a job that is still queued, and tells the destinations, in one statement. */
const endJob = (id: string, result: Prisma.Sql) =>
  db().$executeRaw(
    announcing(Prisma.sql`
      UPDATE "Job" SET ${result}, "changedAt" = clock_timestamp() AT TIME ZONE 'UTC'
      WHERE id = ${id} AND status = 'queued' RETURNING id, "projectId", status, review`),
  );

// The statements that every document takes are plain SQL, which takes less CPU than Prisma's models.
async function queuedJob(id: string): Promise<QueuedJob | undefined> {
  const [job] = await db().$queryRaw<QueuedJob[]>`
    SELECT j.id, j.hash, j."batchId", b.questions, p."duplicateFields", p."holdsDuplicates", p."setsAside", p."auditShare",
      b."projectId", b."configId", b."maxError", b.threshold, b."spendLimit", c.forgotten,
      nullif((
        SELECT id FROM "Job" WHERE hash = j.hash AND "projectId" = p.id AND status <> 'failed'
        ORDER BY "createdAt", position, id LIMIT 1), j.id) AS "sameFileId",
      (SELECT coalesce(json_agg(l), '[]') FROM (
        SELECT id, name, place, "isOptional", version FROM "Lookup" WHERE "projectId" = p.id) l) AS lookups
    FROM "Job" j JOIN "Batch" b ON b.id = j."batchId" JOIN "Config" c ON c.id = b."configId"
      JOIN "Project" p ON p.id = j."projectId"
    WHERE j.id = ${id} AND j.status = 'queued' AND j.hash IS NOT NULL`;
  return job;
}

async function executeJob(id: string): Promise<void> {
  const job = await queuedJob(id);
  if (!job) return;
  const fitted = await recentConfig(`${job.configId} ${job.forgotten}`, job);
  // A project's documents share one turn at the threads, however many of them are in hand.
  const prediction = await workOwner.run(`processing for ${job.projectId}`, () => read(job, fitted));
  const { pages, cost, failure, fingerprint, ...output } = prediction;
  if (failure !== null) {
    await endJob(id, Prisma.sql`status = 'failed', failure = ${failure}, cost = ${cost}`);
    return;
  }
  const { schema } = fitted.config;
  const doubts = doubtsOf(schema, output, ruleOf(job));
  const [values, details] = [output.values, withReview(schema, output, ruleOf(job))];
  const known = await recentSketches(job.batchId, job.projectId);
  const knownLayout = known.length === 0 || known.some((each) => isOfLayout(fingerprint.sketch, each));
  const matches = await matchValues(db(), job.lookups, { schema, values });
  const keys = [fingerprint.text, duplicateKey(schema, values, job.duplicateFields)];
  const originalId = job.sameFileId ?? (await claimKeys(db(), job, keys));
  const holds: Hold[] = originalId && job.holdsDuplicates ? ["duplicate"] : [];
  // A config that tells kinds apart, or answers questions, is meant for any kind.
  const isForOneKind = hasOwnFields(schema) && !hasQuestions(schema);
  if (job.setsAside && isForOneKind && !knownLayout && isOfOtherKind(fingerprint.sketch, known))
    holds.push("other-kind");
  const needsPerson = doubts.length > 0 || holds.length > 0 || Object.values(matches).some(isOpen);
  const auditChance = !needsPerson && Math.random() < job.auditShare ? job.auditShare : null;
  await endJob(
    id,
    Prisma.sql`status = 'done', "values" = ${JSON.stringify(values)}::jsonb, details = ${JSON.stringify(details)}::jsonb,
      pages = ${pages}, cost = ${cost}, doubts = ${JSON.stringify(doubts)}::jsonb, "knownLayout" = ${knownLayout},
      matches = ${JSON.stringify(matches)}::jsonb, "duplicateOfId" = (SELECT id FROM "Job" WHERE id = ${originalId}),
      holds = ${holds}::text[], "auditChance" = ${auditChance},
      review = ${needsPerson || auditChance ? "waiting" : "none"}::"Review"`,
  );
}

export const jobProcessor: Processor<"process"> = {
  concurrency: 8,
  process: ({ jobId }) => executeJob(jobId),
  giveUp: ({ jobId }, { message: failure }) => endJob(jobId, Prisma.sql`status = 'failed', failure = ${failure}`),
  async unfinished() {
    const select = { id: true, position: true };
    return (
      await db().job.findMany({ where: { status: "queued" }, orderBy: { position: "asc" }, take: SWEPT, select })
    ).map(payloadOf);
  },
};
