// The shapes in which results leave DocTune, alike in the browser, in the REST API and on the command line.
import { mapValues, pick } from "es-toolkit";
import { z } from "zod";
import { isSettled, type Label } from "@/lib/labels/label";
import type { Doubt, Output } from "@/lib/pipeline/review/doubts";
import { AUDITED, HOLDS, type Hold, isOpen, MATCH_STATUSES, type Matches, whyOpen } from "@/lib/review/findings";
import { db } from "@/lib/server/db";
import type { Job } from "@/lib/server/generated/client";
import { JobStatus, Review } from "@/lib/server/generated/enums";
import type { JsonObject } from "@/lib/values/json";

const cost = z.number().nullable().describe("In US dollars. Null when a price is unknown.");
const fraction = z.number().min(0).max(1);

export const boxSchema = z.object({ x0: z.number(), y0: z.number(), x1: z.number(), y1: z.number() });

const evidenceSchema = z.looseObject({
  confidence: fraction,
  review: z.boolean().optional().describe("Whether it was sent to a person. Results from version 0.1.0 do not say."),
  page: z.int().nullable(),
  box: boxSchema.nullable().describe("Fractions of the page, from its top left corner."),
});

const matchSchema = z.object({
  status: z
    .enum(MATCH_STATUSES)
    .describe("`chosen` is by a reviewer. With `none` or `several`, the document waits for one."),
  id: z.string().nullable().describe("Null without a match, and if a reviewer found that the table has none."),
  text: z.string().nullable().describe("As the table has it."),
});

export const documentResultSchema = z
  .object({
    id: z.string(),
    batchId: z.string(),
    name: z.string(),
    reference: z.string().nullable().describe("As it was sent."),
    metadata: z.record(z.string(), z.unknown()).nullable().describe("As it was sent."),
    changedAt: z.iso.datetime(),
    status: z.enum(JobStatus),
    error: z.string().nullable().describe("Why the document failed."),
    values: z
      .record(z.string(), z.unknown())
      .nullable()
      .describe(
        "In the shape of the config's schema, with any corrections by a reviewer. Null unless it is done, and if it is rejected or set aside.",
      ),
    details: z
      .record(z.string(), evidenceSchema)
      .describe("What stood behind each value before any correction, by JSON Pointer."),
    review: z.enum(Review).describe("While it is `waiting`, the values named in `doubts` are not to be relied on."),
    rejection: z.string().nullable().describe("Why a reviewer rejected it."),
    setAside: z.boolean().describe("It looks like another kind of document, and waits for a person to say."),
    doubts: z
      .array(z.object({ pointer: z.string(), reasons: z.array(z.string()) }))
      .describe("An empty pointer is for the document as a whole."),
    lookups: z.record(z.string(), matchSchema).describe("By the name of each of the project's look-ups."),
    duplicateOf: z.string().nullable().describe("The id of an earlier document that this is likely a copy of."),
    pages: z.int(),
    cost,
  })
  .meta({ id: "Document" });

export type DocumentResult = Omit<z.infer<typeof documentResultSchema>, "values"> & { values: JsonObject | null };

export const outputOf = (job: Job): Output => ({
  values: job.values as JsonObject,
  details: job.details as Output["details"],
});

/** What keeps it waiting besides its values. */
const openFindings = ({ matches, holds, auditChance, review }: Job) => [
  ...(auditChance !== null && review === "waiting" ? [{ pointer: "", reasons: [AUDITED] }] : []),
  ...(holds as Hold[]).map((hold) => ({ pointer: "", reasons: [HOLDS[hold]] })),
  ...Object.entries(matches as Matches).flatMap(([name, match]) =>
    isOpen(match) ? { pointer: match.pointer, reasons: [whyOpen(name, match)] } : [],
  ),
];

const isSetAside = ({ review, holds }: Job) => review === "waiting" && holds.includes("other-kind");
const givesValues = (job: Job) => job.status === "done" && job.review !== "rejected" && !isSetAside(job);

export const resultOf = (job: Job): DocumentResult => ({
  id: job.id,
  batchId: job.batchId,
  name: job.name,
  reference: job.reference,
  metadata: job.metadata as JsonObject | null,
  changedAt: job.changedAt.toISOString(),
  status: job.status,
  error: job.failure,
  values: givesValues(job) ? ((job.corrected ?? job.values) as JsonObject) : null,
  details: job.details as Output["details"],
  review: job.review,
  rejection: job.rejection,
  setAside: isSetAside(job),
  doubts: [...(job.doubts as Doubt[]).map(({ pointer, reasons }) => ({ pointer, reasons })), ...openFindings(job)],
  lookups: mapValues(givesValues(job) ? (job.matches as Matches) : {}, (match) =>
    pick(match, ["status", "id", "text"]),
  ),
  duplicateOf: job.duplicateOfId,
  pages: job.pages,
  cost: job.cost,
});

export type ReviewedJob = Job & { document: { label: unknown } | null };

/** The doubts that no one has settled yet. */
export function openDoubts(job: ReviewedJob): DocumentResult["doubts"] {
  if (job.review !== "waiting") return [];
  const label = (job.document?.label ?? {}) as Label;
  return [...(job.doubts as Doubt[]).filter(({ place }) => !isSettled(label[place])), ...openFindings(job)];
}

const count = z.int().min(0);

export const batchSummarySchema = z
  .object({
    id: z.string(),
    createdAt: z.iso.datetime(),
    sender: z.string().describe("The name of the person or of the API key."),
    config: count.describe("The number of the config that was live when it was sent."),
    documents: count.describe("The sum of the six counts that follow."),
    queued: count.describe("The batch is finished when this is 0."),
    automated: count,
    waiting: count.describe("For review."),
    reviewed: count,
    rejected: count,
    failed: count,
    pages: count,
    cost,
  })
  .meta({ id: "Batch" });
export type BatchSummary = z.infer<typeof batchSummarySchema>;

/** Newest first. Every figure is counted from the batch's documents. */
export async function summarizeBatches(ids: string[]): Promise<BatchSummary[]> {
  const rows = await db().$queryRaw<(Omit<BatchSummary, "createdAt"> & { createdAt: Date })[]>`
    SELECT b.id, b."createdAt", b.sender, c.number AS config,
      count(j.id)::int AS documents,
      count(*) FILTER (WHERE j.status = 'queued')::int AS queued,
      count(*) FILTER (WHERE j.status = 'done' AND j.review = 'none')::int AS automated,
      count(*) FILTER (WHERE j.review = 'waiting')::int AS waiting,
      count(*) FILTER (WHERE j.review = 'reviewed')::int AS reviewed,
      count(*) FILTER (WHERE j.review = 'rejected')::int AS rejected,
      count(*) FILTER (WHERE j.status = 'failed')::int AS failed,
      coalesce(sum(j.pages), 0)::int AS pages,
      CASE WHEN count(j.cost) = count(j.id) THEN coalesce(sum(j.cost), 0) END AS cost
    FROM "Batch" b JOIN "Config" c ON c.id = b."configId" LEFT JOIN "Job" j ON j."batchId" = b.id
    WHERE b.id = ANY(${ids})
    GROUP BY b.id, c.number ORDER BY b."createdAt" DESC`;
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}
