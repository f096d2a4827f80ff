import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { headingOf } from "@/lib/labels/describe";
import { placeSchema } from "@/lib/labels/label";
import { slotsUnder } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/store/projects";

const inProject = z.object({ projectId: z.string() });

/** The fields that hold a single value. */
export const matchableFields = (schema: Schema) =>
  (hasOwnFields(schema) ? slotsUnder(schema.fields) : []).flatMap(({ place, names, field }) =>
    field.kind === "list" ? [] : { place, name: names.join("_"), title: headingOf(names) },
  );

export const listLookups = operation({
  input: inProject,
  needs: "view",
  async run({ projectId }) {
    const { schema, duplicateFields, holdsDuplicates } = await storedProject(projectId);
    const lookups = await db().lookup.findMany({
      where: { projectId },
      orderBy: { name: "asc" },
      omit: { rows: true },
    });
    return {
      fields: matchableFields(schema),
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
    const known = matchableFields((await storedProject(projectId)).schema).map(({ place }) => place);
    if (data.duplicateFields.some((place) => !known.includes(place)))
      throw new DocTuneError("invalid", "Choose among the fields that hold a single value.");
    await db().project.update({ where: { id: projectId }, data, select: { id: true } });
  },
});
