import { countBy } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { describePlace, titleOf } from "@/lib/labels/describe";
import { documentChanges, schemaChanges, type Truth } from "@/lib/labels/truth-changes";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/projects/stored-project";
import { currentTruth } from "./take-snapshot";

const MOST_LISTED = 500;

const momentSchema = z.union([z.int32(), z.literal("now")]);

async function truthAt(projectId: string, moment: z.infer<typeof momentSchema>): Promise<Truth> {
  if (moment === "now") {
    const project = await storedProject(projectId);
    return { schema: project.schema, documents: await currentTruth(project, db()) };
  }
  const snapshot = await db().snapshot.findFirst({
    where: { projectId, number: moment },
    include: { documents: true },
  });
  if (!snapshot) throw new DocTuneError("not-found", `There is no snapshot ${moment}.`);
  return snapshot as unknown as Truth;
}

/** What changed between two snapshots, each given by its number, or between one and the labels as they are now. */
export const compareSnapshots = operation({
  input: z.object({ projectId: z.string(), from: momentSchema, to: momentSchema }),
  needs: "view",
  async run({ projectId, from, to }) {
    const [before, after] = await Promise.all([truthAt(projectId, from), truthAt(projectId, to)]);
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
      fields: schemaChanges(before.schema, after.schema),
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
