import { z } from "zod";
import { formulaSchema } from "./formula";
import { learnerSettingsSchema } from "./learner-settings";
import { METHODS, type MethodOf, methodSchema } from "./methods";
import { cascadeSettingsSchema, encodingSchema, extractModelSchema } from "./model-settings";
import { patternSchema } from "./pattern";
import { type ReadSettings, readSettingsSchema } from "./read-settings";

const fieldSettingsSchema = z.strictObject({
  method: methodSchema(METHODS.extract).optional(),
  description: z.string().optional().describe("Takes the place of the schema's description of the field or column."),
  encoding: encodingSchema.optional(),
  learner: learnerSettingsSchema.optional(),
  refine: readSettingsSchema.shape.refine.unwrap().optional().describe("Takes the place of read.refine."),
  below: cascadeSettingsSchema.shape.below.unwrap().optional().describe("Takes the place of cascade.below."),
  call: z.string().optional().describe("Fields that name the same call are asked for together, apart from the rest."),
  model: z.string().optional().describe("Another model for this field, in a call of its own."),
  pattern: patternSchema
    .optional()
    .describe(
      "Where this matches the text, its first group is the value and the method is bypassed. For a list, every match.",
    ),
  writeMatch: z
    .enum(["as printed", "as labelled"])
    .optional()
    .describe("as labelled: a match of pattern is written as the labels are, if the field's method learns."),
});
type FieldSettings = z.infer<typeof fieldSettingsSchema>;

/** The rest are for a whole list. */
export const COLUMN_SETTINGS = ["description", "encoding"];

export const extractSettingsSchema = z.strictObject({
  method: methodSchema(METHODS.extract).default("names"),
  learner: learnerSettingsSchema.prefault({}),
  relations: z
    .strictObject({
      learn: z
        .boolean()
        .optional()
        .describe("Find relations in the labels, such as a start before an end. On by default."),
      rules: z
        .array(formulaSchema("comparison"))
        .max(100)
        .optional()
        .describe("Relations of your own, written as checks are: total = subtotal + tax."),
    })
    .optional()
    .describe("Fields that are related are chosen together, from each one's best few answers."),
  model: extractModelSchema.optional().describe("For the methods that ask a model."),
  cascade: cascadeSettingsSchema.optional(),
  fields: z
    .record(z.string(), fieldSettingsSchema)
    .default({})
    .describe(
      "Settings for single fields and lists, by path. They are laid over the ones above. " +
        "A column, such as items[].amount, takes a description and an encoding.",
    ),
});
export type ExtractSettings = z.infer<typeof extractSettingsSchema>;

/** The settings in force for one target. */
export function settingsFor(extract: ExtractSettings, path: string) {
  const own: FieldSettings = Object.hasOwn(extract.fields, path) ? extract.fields[path] : {};
  return { ...own, method: own.method ?? extract.method, learner: { ...extract.learner, ...own.learner } };
}

/** How a document is read for one target. */
export function readingFor(
  { read, extract }: { read: ReadSettings; extract: ExtractSettings },
  path: string,
): ReadSettings {
  const { refine } = settingsFor(extract, path);
  return refine ? { ...read, refine } : read;
}

export const asksModel = (method: MethodOf<"extract">): boolean => METHODS.extract[method].asksModel ?? false;
export const learns = (method: MethodOf<"extract">): boolean => METHODS.extract[method].learns ?? false;
