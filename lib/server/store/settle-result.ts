import { isEqual, mapValues, memoize, pick } from "es-toolkit";
import type { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import { type Entry, isSettled, type Label } from "@/lib/labels/label";
import { entriesAt, isWithin, placesToConfirm, SECTIONS_PLACE } from "@/lib/labels/places";
import { confirmedValues, enteredValues } from "@/lib/labels/plain-values";
import { duplicateKey } from "@/lib/matching/duplicate-key";
import type { Doubt, Output } from "@/lib/pipeline/review/doubts";
import { type Hold, isOpen, type Matches } from "@/lib/review/findings";
import type { Schema } from "@/lib/schema/schema";
import { misreadUnder } from "@/lib/scoring/is-misread";
import { scoreDocument } from "@/lib/scoring/score-document";
import { db } from "@/lib/server/db";
import type { Job } from "@/lib/server/generated/client";
import type { JsonObject } from "@/lib/values/json";
import { type jobInput, storedJob } from "./batches";
import { pipelineOf } from "./configs";
import { announce } from "./deliveries";
import { claimKeys } from "./duplicates";
import { type LookupSettings, matchAgain } from "./matches";
import { storedProject, type Transaction } from "./projects";
import { outputOf } from "./results";

type StoredJob = Awaited<ReturnType<typeof storedJob>>;

/** What a person can decide about a document, besides its values. */
type Decision = Partial<Pick<StoredJob, "rejection" | "holds" | "released"> & { matches: Matches }>;

/** The places that a reviewer has to settle. Cutting a packet anew makes sections that no one has read. */
export function placesInDoubt(schema: Schema, job: Job, label: Label) {
  const predicted = labelFromPrediction(schema, outputOf(job));
  const doubts = job.doubts as Doubt[];
  const wasPredicted = new Set(placesToConfirm(schema, predicted));
  return placesToConfirm(schema, { ...predicted, ...label }).filter(
    (place) =>
      job.auditChance !== null ||
      doubts.some((doubt) => doubt.place === place) ||
      (isWithin(place, SECTIONS_PLACE) && !wasPredicted.has(place)),
  );
}

const asResult = (entry: Entry): Entry =>
  entry.state === "illegible" ? { state: "confirmed", origin: entry.origin, value: null } : entry;

/** The config's values, with whatever a person has settled in their place. A draft never replaces a value. */
export function correctedValues(schema: Schema, output: Output, label: Label) {
  const predicted = labelFromPrediction(schema, output);
  const settled = placesToConfirm(schema, { ...predicted, ...label })
    .filter((place) => isSettled(label[place]))
    .flatMap((place) => entriesAt(label, place));
  return {
    ...output.values,
    ...enteredValues(schema, { ...predicted, ...mapValues(Object.fromEntries(settled), asResult) }),
  };
}

/** Where a document's review stands, given the reviewers' work on it. */
function reviewOf(schema: Schema, job: StoredJob, label: Label): StoredJob["review"] {
  if (job.rejection !== null) return "rejected";
  const doubts = job.doubts as Doubt[];
  const matches = Object.values(job.matches as Matches);
  const isUnsettled = placesInDoubt(schema, job, label).some((place) => !isSettled(label[place]));
  if (isUnsettled || matches.some(isOpen) || job.holds.length > 0) return "waiting";
  const wasDecided = job.released.length > 0 || matches.some(({ status }) => status === "chosen");
  return doubts.length > 0 || wasDecided || Object.values(label).some(isSettled) ? "reviewed" : "none";
}

/** How the config did on the values that a person has confirmed. */
function checkedOf(schema: Schema, job: Job, label: Label) {
  const { cells } = scoreDocument({ schema, truth: confirmedValues(schema, label), values: outputOf(job).values });
  return { checkedValues: cells.length, wrongValues: cells.filter(misreadUnder(schema)).length };
}

/** A value that was misread can hide a duplicate, so one is looked for again once the corrections are in. */
async function duplicateAfterAll(transaction: Transaction, schema: Schema, job: StoredJob, values: JsonObject) {
  const { duplicateFields, holdsDuplicates } = await storedProject(job.projectId, transaction);
  const duplicateOfId = await claimKeys(transaction, job, [duplicateKey(schema, values, duplicateFields)]);
  const isHeld = duplicateOfId && holdsDuplicates && !job.released.includes("duplicate");
  return { duplicateOfId, holds: isHeld ? (["duplicate"] satisfies Hold[]) : job.holds };
}

/** Makes all changes to one document's result take turns. */
export const lockResult = (transaction: Transaction, { id = "", documentId = "" }) =>
  transaction.$executeRaw`SELECT FROM "Job" WHERE id = ${id} OR "documentId" = ${documentId} FOR NO KEY UPDATE`;

type Settling = { job: StoredJob; label: Label; decision?: Decision };

/** What a result's row becomes, if it changes at all. */
async function settled(
  transaction: Transaction,
  { job, label, decision = {} }: Settling,
  { schema, lookups }: { schema: Schema; lookups: LookupSettings[] },
) {
  const before = { ...job, corrected: (job.corrected ?? job.values) as JsonObject };
  const values = job.documentId ? correctedValues(schema, outputOf(job), label) : before.corrected;
  const earlier = decision.matches ?? (job.matches as Matches);
  const matches = await matchAgain(transaction, lookups, earlier, { schema, values });
  const after = { ...job, ...decision, corrected: values, matches };
  if (!job.duplicateOfId && !isEqual(values, job.values) && reviewOf(schema, after, label) === "reviewed")
    Object.assign(after, await duplicateAfterAll(transaction, schema, after, values));
  after.review = reviewOf(schema, after, label);

  const columns = ["corrected", "matches", "holds", "released", "duplicateOfId", "rejection", "review"] as const;
  const isChanged = !isEqual(pick(after, columns), pick(before, columns));
  // Confirming a value as it stands moves these counts, but changes no result.
  const { checkedValues, wrongValues } = after.review === "reviewed" ? checkedOf(schema, job, label) : job;
  if (!isChanged && checkedValues === job.checkedValues && wrongValues === job.wrongValues) return undefined;
  const isThrough = after.review === "reviewed" || after.review === "rejected";
  const change = isChanged && {
    ...pick(after, columns),
    corrected: job.documentId ? values : job.corrected,
    reviewedAt: isThrough ? (job.reviewedAt ?? new Date()) : null,
    changedAt: new Date(),
  };
  return {
    row: { ...pick(job, ["id", ...columns, "reviewedAt", "changedAt"]), ...change, checkedValues, wrongValues },
    // The values of a rejected document are not in its result.
    isNews: isChanged && (after.review !== "rejected" || after.rejection !== job.rejection),
  };
}

/** Brings locked results of one project in line with their reviews' labels and decisions, and tells the destinations. */
export async function settleResults(transaction: Transaction, projectId: string, all: Settling[]): Promise<void> {
  const lookups = await transaction.lookup.findMany({ where: { projectId }, omit: { rows: true } });
  const schemaOf = memoize(({ config }: StoredJob["batch"]) => pipelineOf(config).schema, {
    getCacheKey: ({ configId }) => configId,
  });
  const changes = [];
  for (const each of all) {
    const change = await settled(transaction, each, { schema: schemaOf(each.job.batch), lookups });
    if (change) changes.push(change);
  }
  if (changes.length === 0) return;
  await transaction.$executeRaw`
    UPDATE "Job" j SET corrected = r.corrected, matches = r.matches, holds = r.holds, released = r.released,
      "duplicateOfId" = r."duplicateOfId", rejection = r.rejection, review = r.review, "reviewedAt" = r."reviewedAt",
      "changedAt" = r."changedAt", "checkedValues" = r."checkedValues", "wrongValues" = r."wrongValues"
    FROM jsonb_populate_recordset(null::"Job", ${JSON.stringify(changes.map(({ row }) => row))}::jsonb) r
    WHERE j.id = r.id`;
  await announce(
    transaction,
    changes.flatMap(({ row, isNews }) => (isNews ? row.id : [])),
  );
}

export function decideOn(ids: z.infer<typeof jobInput>, decide: (job: StoredJob) => Decision): Promise<void> {
  return db().$transaction(
    async (transaction) => {
      await lockResult(transaction, { id: ids.jobId });
      const job = await storedJob(ids, transaction);
      if (job.status !== "done") throw new DocTuneError("conflict", "This document has no values to review.");
      const document = await transaction.document.findUnique({ where: { id: job.documentId ?? "" } });
      const label = (document?.label ?? {}) as Label;
      await settleResults(transaction, job.projectId, [{ job, label, decision: decide(job) }]);
    },
    { timeout: 60_000, maxWait: 30_000 },
  );
}
