import { omit } from "es-toolkit";
import { z } from "zod";
import { comparatorSchema } from "@/lib/values/comparator";
import type { JsonObject } from "@/lib/values/json";
import { valueKindSchema } from "@/lib/values/kinds/kinds";

const named = {
  /** Survives a rename: stored labels are keyed by it. */
  id: z.string().min(1),
  name: z.string().min(1),
  description: z.string().optional(),
};

const valueFieldSchema = z.strictObject({
  ...named,
  kind: valueKindSchema,
  /** The JSON type of a number or an amount. Without it the value is a string, so `00123` keeps its zeros. */
  type: z.enum(["number", "integer"]).optional(),
  /** A JSON Schema format that values are written in, such as `date` for 2024-03-29. */
  format: z.string().optional(),
  choices: z.array(z.string()).optional(),
  compare: comparatorSchema.optional(),
  weight: z.number().min(0).optional(),
});
export type ValueField = z.infer<typeof valueFieldSchema>;

type Named = Pick<ValueField, "id" | "name" | "description">;
export type GroupField = Named & { kind: "group"; fields: Field[] };
/** A table is a list of groups; "several of" is a list of choices. The item's own name is not used. */
export type ListField = Named & { kind: "list"; item: Field };
export type Field = ValueField | GroupField | ListField;

const fieldSchema: z.ZodType<Field, Field> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    valueFieldSchema,
    z.strictObject({ ...named, kind: z.literal("group"), fields: z.array(fieldSchema) }),
    z.strictObject({ ...named, kind: z.literal("list"), item: fieldSchema }),
  ]),
);

const documentClassSchema = z.strictObject({ ...named, fields: z.array(fieldSchema).default([]) });
export type DocumentClass = z.infer<typeof documentClassSchema>;

/**
 * What a project reads from its documents. The task decides the shape of labels and predictions:
 *
 * - extraction: `{ <field>: value }`, from `fields`
 * - classification: `{ class }`, the name of one of `classes`, or null for none of them
 * - splitting: `{ sections: [{ class, pages }] }`, pages counted from 1
 * - packet, all three in a row: `{ sections: [{ class, pages, fields }] }`, from each class's own `fields`
 */
export const schemaSchema = z.strictObject({
  task: z.enum(["extraction", "classification", "splitting", "packet"]),
  fields: z.array(fieldSchema).default([]),
  classes: z.array(documentClassSchema).default([]),
  /** For fields that name no comparator of their own. Exact when absent. */
  compare: comparatorSchema.optional(),
});
export type Schema = z.infer<typeof schemaSchema>;

/** One part of a packet, as labels and predictions hold it. */
export type Section = { class: string | null; pages: number[]; fields?: JsonObject };

/** How deep fields may nest and how many a schema may have, however it is given. */
export const SCHEMA_LIMITS = { depth: 16, fields: 5000 };

function fieldWithoutRules(field: Field): Field {
  if (field.kind === "group") return { ...field, fields: field.fields.map(fieldWithoutRules) };
  if (field.kind === "list") return { ...field, item: fieldWithoutRules(field.item) };
  return omit(field, ["compare", "weight"]);
}

/** The schema as a config carries it. Comparators and weights belong to the snapshot, where a run cannot edit them. */
export const withoutRules = ({ task, fields, classes }: Schema): Schema => ({
  task,
  fields: fields.map(fieldWithoutRules),
  classes: classes.map((each) => ({ ...each, fields: each.fields.map(fieldWithoutRules) })),
});
