import { z } from "zod";
import { METHODS, methodSchema } from "./methods";
import { classifyModelSchema, splitModelSchema } from "./model-settings";
import { patternSchema } from "./pattern";

const classSettingsSchema = z.strictObject({
  description: z.string().optional().describe("Takes the place of the schema's description of the class."),
  pattern: patternSchema
    .optional()
    .describe("A document whose text it matches has this class: the method is bypassed."),
});

export const classifySettingsSchema = z.strictObject({
  method: methodSchema(METHODS.classify).default("names"),
  model: classifyModelSchema.optional().describe("For the model method."),
  classes: z.record(z.string(), classSettingsSchema).optional().describe("Settings for single classes, by name."),
  laterPages: z.number().min(0).max(1).default(0.4).describe("How much a word after the first page counts."),
  wordParts: z.boolean().default(false).describe("Also match parts of words, which survive misread letters."),
  noneBelow: z
    .number()
    .min(0)
    .max(1)
    .default(0.13)
    .describe("Answer “none of these” for a document with under this share of the class's usual wording."),
});
export type ClassifySettings = z.infer<typeof classifySettingsSchema>;

export const splitSettingsSchema = z.strictObject({
  method: methodSchema(METHODS.split).default("cues"),
  model: splitModelSchema.optional().describe("For the model method."),
  pattern: patternSchema.optional().describe("A page whose text it matches starts a section: the method is bypassed."),
  threshold: z.number().min(0).max(1).default(0.5).describe("Cut where the chance of a new section is above this."),
  whenChanges: z
    .string()
    .optional()
    .describe("Also cut wherever this value changes: a field's path, or the words that stand beside it on the page."),
});
