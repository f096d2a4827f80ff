import { uniqBy } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { headingOf } from "@/lib/labels/describe";
import { placeSchema } from "@/lib/labels/label";
import { slotsUnder } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { pipelineOf } from "@/lib/server/store/configs";
import { liveApproval } from "@/lib/server/store/live-config";
import { storedProject } from "@/lib/server/store/projects";

const inProject = z.object({ projectId: z.string() });

const singleFields = (schema: Schema) =>
  (hasOwnFields(schema) ? slotsUnder(schema.fields) : []).flatMap(({ place, names, field }) =>
    field.kind === "list" ? [] : { place, name: names.join("_"), title: headingOf(names) },
  );

/**
 * The fields that hold a single value. After a change of the fields, the live config still reads some that the project
 * has lost, and does not yet read the new ones.
 */
export async function matchableFields(projectId: string) {
  const [{ schema }, live] = await Promise.all([storedProject(projectId), liveApproval(projectId)]);
  const read = singleFields(live?.config ? pipelineOf(live.config).schema : schema);
  return uniqBy([...singleFields(schema), ...read], ({ place }) => place).map((field) => ({
    ...field,
    isRead: read.some(({ place }) => place === field.place),
  }));
}

export const listLookups = operation({
  input: inProject,
  needs: "view",
  async run({ projectId }) {
    const { duplicateFields, holdsDuplicates } = await storedProject(projectId);
    const lookups = await db().lookup.findMany({
      where: { projectId },
      orderBy: { name: "asc" },
      omit: { rows: true },
    });
    return {
      fields: await matchableFields(projectId),
      lookups: lookups.map((lookup) => ({ ...lookup, updatedAt: lookup.updatedAt.toISOString() })),
      duplicates: { duplicateFields, holdsDuplicates },
    };
  },
});

/** Applies to documents that are read from now on. */
export const setDuplicates = operation({
  input: inProject.extend({ duplicateFields: z.array(placeSchema).max(20), holdsDuplicates: z.boolean() }),
  needs: "tune",
  async run({ projectId, ...data }) {
    const known = (await matchableFields(projectId)).map(({ place }) => place);
    if (data.duplicateFields.some((place) => !known.includes(place)))
      throw new DocTuneError("invalid", "Choose among the fields that hold a single value.");
    await db().project.update({ where: { id: projectId }, data, select: { id: true } });
  },
});
