import { countBy, isEqual } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { describePlace, titleOf } from "@/lib/labels/describe";
import { documentChanges, type Truth } from "@/lib/labels/truth-changes";
import { describeChanges } from "@/lib/schema/describe-changes";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { currentTruth, mayHaveChanged } from "@/lib/server/store/changed-truth";
import { storedProject } from "@/lib/server/store/projects";

const MOST_LISTED = 500;

const momentSchema = z.union([z.int32(), z.literal("now")]);

async function findMoment(projectId: string, moment: z.infer<typeof momentSchema>) {
  if (moment === "now") return { projectId, schema: (await storedProject(projectId)).schema };
  const snapshot = await db().snapshot.findFirst({ where: { projectId, number: moment } });
  if (!snapshot) throw new DocTuneError("not-found", `There is no snapshot ${moment}.`);
  return { snapshotId: snapshot.id, schema: snapshot.schema as Schema };
}

async function truthAt({ snapshotId, schema }: { snapshotId?: string; schema: Schema }, ids: string[]): Promise<Truth> {
  if (snapshotId) {
    const documents = await db().$queryRaw<Truth["documents"]>`
      SELECT "documentId", split, segment, truth FROM "SnapshotDocument"
      WHERE "snapshotId" = ${snapshotId} AND "documentId" IN (SELECT unnest(${ids}::text[])) ORDER BY 1`;
    return { schema, documents };
  }
  const documents: Truth["documents"] = [];
  for await (const some of currentTruth(db(), { schema }, ids))
    documents.push(
      ...some.filter(({ split }) => split !== null).map((each) => ({ ...each, truth: JSON.parse(each.truth) })),
    );
  return { schema, documents };
}

/** What changed between two snapshots, each given by its number, or between one and the labels as they are now. */
export const compareSnapshots = operation({
  input: z.object({ projectId: z.string(), from: momentSchema, to: momentSchema }),
  needs: "view",
  async run({ projectId, from, to }) {
    const [first, second] = await Promise.all([findMoment(projectId, from), findMoment(projectId, to)]);
    const ids = await mayHaveChanged(db(), first, second, isEqual(first.schema, second.schema));
    const [before, after] = await Promise.all([truthAt(first, ids), truthAt(second, ids)]);
    const changes = documentChanges(before, after);
    const listed = changes
      .toSorted((a, b) => Number(b.change === "value") - Number(a.change === "value"))
      .slice(0, MOST_LISTED);
    const documents = await db().document.findMany({
      where: { id: { in: listed.map(({ documentId }) => documentId) } },
      select: { id: true, name: true },
    });
    const names = new Map(documents.map(({ id, name }) => [id, name]));
    return {
      fields: describeChanges(before.schema, after.schema),
      total: changes.length,
      counts: countBy(changes, ({ change }) => change),
      changes: listed.map((change) => ({
        ...change,
        name: names.get(change.documentId) ?? "",
        field: change.change === "value" ? describePlace(after.schema, change.place, titleOf) : null,
      })),
    };
  },
});
