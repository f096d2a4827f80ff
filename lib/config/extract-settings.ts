import { z } from "zod";
import { learnerSettingsSchema } from "./learner-settings";

const methodSchema = z
  .enum(["names", "learned"])
  .describe("names: look beside the field's name on the page. learned: use what was learned from the labels.");

const fieldSettingsSchema = z.strictObject({
  method: methodSchema.optional(),
  description: z.string().optional().describe("Takes the place of the schema's description of the field."),
  learner: learnerSettingsSchema.optional(),
});

export const extractSettingsSchema = z.strictObject({
  method: methodSchema.default("names"),
  learner: learnerSettingsSchema.prefault({}),
  fields: z
    .record(z.string(), fieldSettingsSchema)
    .default({})
    .describe("Settings for single fields and lists, by path. They are laid over the ones above."),
});
export type ExtractSettings = z.infer<typeof extractSettingsSchema>;

/** The settings in force for one target. */
export function settingsFor(extract: ExtractSettings, path: string) {
  const own = Object.hasOwn(extract.fields, path) ? extract.fields[path] : {};
  return { ...own, method: own.method ?? extract.method, learner: { ...extract.learner, ...own.learner } };
}
