import { isEqual, partition } from "es-toolkit";
import { applyChanges, changesBetween, type LoggedChange } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { fitLabel } from "@/lib/labels/refit";
import { noSuchDocument } from "./documents";
import { followLabel } from "./follow-label";
import { derivedColumns, type StoredProject, type Transaction } from "./projects";

/**
 * The only way in which a stored label changes: under its row's lock, and with a revision that says who did it. Changes
 * that are marked as set aside go into the revision only.
 */
export async function writeLabel(
  transaction: Transaction,
  edit: {
    project: StoredProject;
    documentId: string;
    authorId: string | null;
    changes: (label: Label) => LoggedChange[];
  },
) {
  const { project, documentId, authorId } = edit;
  const where = { id: documentId, projectId: project.id };
  await transaction.$executeRaw`SELECT FROM "Document" WHERE id = ${documentId} AND "projectId" = ${project.id} FOR UPDATE`;
  const document = await transaction.document.findUnique({
    where,
    omit: { draft: true, fingerprint: true, lastRefit: true },
  });
  if (!document) throw noSuchDocument();

  const before = document.label as Label;
  const fresh = edit.changes(before).filter(({ place, after }) => !isEqual(before[place] ?? null, after));
  const [setAside, applied] = partition(fresh, (change) => change.setAside === true);
  const label = applyChanges(before, applied);
  const derived = derivedColumns(project, { ...document, label });
  const revision = document.revision + Number(fresh.length > 0);
  if (fresh.length > 0) {
    await transaction.document.update({
      where,
      data: { label, revision, ...derived, revisions: { create: { number: revision, changes: fresh, authorId } } },
      select: { id: true },
    });
    const toKept = document.split === null && (await followLabel(transaction, documentId, { before, after: label }));
    if (toKept) await writeLabel(transaction, { ...toKept, authorId });
  }
  return { document, label, revision, applied, setAside };
}

/** A change of the fields refits the two sets only, so a copy that was lent meanwhile catches up with this. */
export const refitCopy = (transaction: Transaction, project: StoredProject, documentId: string) =>
  writeLabel(transaction, {
    project,
    documentId,
    authorId: null,
    changes: (label) => changesBetween(label, fitLabel(project.schema, label)),
  });
