import { carryOver } from "@/lib/labels/carry-over";
import type { Label } from "@/lib/labels/label";
import { storedProject, type Transaction } from "./projects";
import { lockResult, settleResults } from "./settle-result";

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
  await settleResults(transaction, job.projectId, [{ job, label: edit.after }]);
  if (!job.keptId) return undefined;
  const project = await storedProject(job.projectId, transaction);
  return { project, documentId: job.keptId, changes: (copy: Label) => carryOver(project.schema, edit, copy) };
}
