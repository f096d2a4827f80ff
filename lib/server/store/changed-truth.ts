import { chunk, sumBy } from "es-toolkit";
import type { Split } from "@/lib/labels/split";
import { computeFor } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { Prisma } from "@/lib/server/generated/client";
import type { StoredProject, Transaction } from "./projects";

const AT_A_TIME = 250;

/** A snapshot, or a project's labels as they are now. */
type Moment = { snapshotId: string } | { projectId: string };

function documentsAt(moment: Moment): Prisma.Sql {
  return "snapshotId" in moment
    ? Prisma.sql`SELECT "documentId", split, segment, revision FROM "SnapshotDocument" WHERE "snapshotId" = ${moment.snapshotId}`
    : Prisma.sql`SELECT id AS "documentId", split, segment, revision FROM "Document"
        WHERE "projectId" = ${moment.projectId} AND split IS NOT NULL AND progress <> 'unlabelled'`;
}

/** The documents whose truth may differ between two moments. Under one schema, an unedited label's does not. */
export async function mayHaveChanged(client: Transaction, from: Moment, to: Moment, isSameSchema: boolean) {
  const rows = await client.$queryRaw<{ documentId: string }[]>`
    SELECT "documentId" FROM (${documentsAt(from)}) a FULL JOIN (${documentsAt(to)}) b USING ("documentId")
    WHERE (${isSameSchema} AND a.revision = b.revision AND a.split = b.split AND a.segment IS NOT DISTINCT FROM b.segment) IS NOT TRUE
    ORDER BY 1`;
  return rows.map(({ documentId }) => documentId);
}

type Row = { documentId: string; split: Split; segment: string | null; revision: number; label: string };

/** What a snapshot taken now would hold of these documents, some at a time: those with a confirmed value. `truth` is JSON text. */
export async function* currentTruth(client: Transaction, { schema }: Pick<StoredProject, "schema">, ids: string[]) {
  for (const some of chunk(ids, AT_A_TIME)) {
    const rows = await client.$queryRaw<Row[]>`
      SELECT id AS "documentId", split, segment, revision, label::text FROM "Document"
      WHERE id = ANY(${some}) AND progress <> 'unlabelled'`;
    const labels = rows.map(({ label }) => label);
    const frozen = await computeFor(sumBy(labels, ({ length }) => length)).freezeLabels({ schema, labels });
    yield rows.flatMap(({ label: _, ...row }, index) => (frozen[index] ? [{ ...row, ...frozen[index] }] : []));
  }
}

/** The confirmed values of those of these documents that have any, as JSON text by id. */
export async function truthsOf(project: Pick<StoredProject, "schema">, documents: { id: string }[]) {
  const truths = new Map<string, string>();
  const ids = documents.map(({ id }) => id);
  for await (const some of currentTruth(db(), project, ids))
    for (const { documentId, truth } of some) truths.set(documentId, truth);
  return truths;
}
