import { isEqual, mapValues } from "es-toolkit";
import { carryOver } from "@/lib/labels/carry-over";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import { type Entry, isSettled, type Label } from "@/lib/labels/label";
import { entriesAt, isWithin, placesToConfirm, SECTIONS_PLACE } from "@/lib/labels/places";
import { enteredValues } from "@/lib/labels/plain-values";
import type { Doubt, Output } from "@/lib/pipeline/review/doubts";
import type { Schema } from "@/lib/schema/schema";
import type { Config, Job } from "@/lib/server/generated/client";
import { pipelineOf } from "./configs";
import { announce } from "./deliveries";
import { storedProject, type Transaction } from "./projects";
import { outputOf } from "./results";

/** The places that a reviewer has to settle. Cutting a packet anew makes sections that no one has read. */
export function placesInDoubt(schema: Schema, output: Output, doubts: Doubt[], label: Label) {
  const predicted = labelFromPrediction(schema, output);
  const wasPredicted = new Set(placesToConfirm(schema, predicted));
  return placesToConfirm(schema, { ...predicted, ...label }).filter(
    (place) =>
      doubts.some((doubt) => doubt.place === place) || (isWithin(place, SECTIONS_PLACE) && !wasPredicted.has(place)),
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

/** Makes a reviewer's edit and a rejection of one document take turns. */
export const lockResult = (transaction: Transaction, { id = "", documentId = "" }) =>
  transaction.$executeRaw`SELECT FROM "Job" WHERE id = ${id} OR "documentId" = ${documentId} FOR NO KEY UPDATE`;

/** Where a document's review stands, given the reviewers' work on it. */
export function reviewOf(job: Job & { batch: { config: Config } }, label: Label): Job["review"] {
  if (job.rejection !== null) return "rejected";
  const doubts = job.doubts as Doubt[];
  const places = placesInDoubt(pipelineOf(job.batch.config).schema, outputOf(job), doubts, label);
  if (places.some((place) => !isSettled(label[place]))) return "waiting";
  return doubts.length > 0 || Object.values(label).some(isSettled) ? "reviewed" : "none";
}

/**
 * Carries an edit of a processed document's label over to its result, in the edit's own transaction. If the document
 * is kept, returns the edit that its copy needs.
 */
export async function followLabel(transaction: Transaction, documentId: string, edit: { before: Label; after: Label }) {
  await lockResult(transaction, { documentId });
  const job = await transaction.job.findFirst({
    where: { documentId },
    include: { batch: { include: { config: true } } },
  });
  if (!job) return undefined;
  const corrected = correctedValues(pipelineOf(job.batch.config).schema, outputOf(job), edit.after);
  const review = reviewOf(job, edit.after);
  if (review !== job.review || !isEqual(corrected, job.corrected ?? job.values)) {
    await transaction.job.update({ where: { id: job.id }, data: { corrected, review }, select: { id: true } });
    if (review !== "rejected") await announce(transaction, [job.id]);
  }
  if (!job.keptId) return undefined;
  const project = await storedProject(job.projectId, transaction);
  return { project, documentId: job.keptId, changes: (copy: Label) => carryOver(project.schema, edit, copy) };
}
