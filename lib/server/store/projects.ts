import { chunk } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import type { Label } from "@/lib/labels/label";
import { progressOf } from "@/lib/labels/progress";
import { type SegmentBy, segmentOf } from "@/lib/labels/segments";
import type { Schema } from "@/lib/schema/schema";
import { db, withLock } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { inSets } from "./documents";

export type Transaction = Prisma.TransactionClient;

export async function storedProject(projectId: string, client: Transaction = db()) {
  const project = await client.project.findUnique({ where: { id: projectId } });
  if (!project) throw new DocTuneError("not-found", "This project no longer exists.");
  return { ...project, schema: project.schema as Schema, segmentBy: project.segmentBy as SegmentBy };
}
export type StoredProject = Awaited<ReturnType<typeof storedProject>>;

/** Does work that concerns a project's documents as a whole, in one transaction and one at a time. */
export function withProjectLocked<Result>(
  projectId: string,
  work: (project: StoredProject, transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return withLock(`documents of ${projectId}`, async (transaction) =>
    work(await storedProject(projectId, transaction), transaction),
  );
}

export const hasFields = ({ fields, classes }: Schema): boolean => fields.length + classes.length > 0;

/** The columns of a document that follow from its label, kept so that long lists can be counted and filtered. */
export const derivedColumns = (
  project: Pick<StoredProject, "schema" | "segmentBy">,
  document: { label: Label; givenSegment: string | null; layout: number | null },
) => ({ progress: progressOf(project.schema, document.label), segment: segmentOf(project.segmentBy, document) });

/** Brings the derived columns up to date, after a change to the schema, to `segmentBy` or to the layouts. */
export async function refreshDocuments(projectId: string, client: Transaction = db()): Promise<void> {
  const project = await storedProject(projectId, client);
  const all = await client.document.findMany({ where: inSets(projectId), select: { id: true } });
  // Some at a time, so that other requests are served in between.
  for (const some of chunk(all, 250)) await refreshSome(project, some, client);
}

async function refreshSome(project: StoredProject, some: { id: string }[], client: Transaction): Promise<void> {
  const documents = await client.document.findMany({
    where: { id: { in: some.map(({ id }) => id) } },
    select: { id: true, label: true, revision: true, givenSegment: true, layout: true },
  });
  const rows = documents.map(({ id, revision, ...document }) => ({
    id,
    revision,
    ...derivedColumns(project, { ...document, label: document.label as Label }),
  }));
  await client.$executeRaw`
    UPDATE "Document" d SET progress = r.progress, segment = r.segment
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS r(id text, revision int, progress "Progress", segment text)
    WHERE d.id = r.id AND d.revision = r.revision AND (d.progress, d.segment) IS DISTINCT FROM (r.progress, r.segment)`;
}
