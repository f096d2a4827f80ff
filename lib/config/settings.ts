import { z } from "zod";
import { schemaSchema } from "@/lib/schema/schema";
import { extractSettingsSchema } from "./extract-settings";
import { finishSettingsSchema } from "./finish-settings";
import { assessSettingsSchema } from "./model-settings";
import { outsideSettingsSchema } from "./outside-settings";
import { readSettingsSchema, usualPagesSchema } from "./read-settings";
import { calibrationSchema, reviewSettingsSchema } from "./review-settings";
import { classifySettingsSchema, splitSettingsSchema } from "./section-settings";

export const FORMAT_VERSION = 1;

const learnedPartSchema = z.strictObject({
  file: z.hash("sha256").describe("The SHA-256 of the learned file."),
  summary: z.array(z.string()).default([]).describe("What was learned, in words."),
  usualPages: usualPagesSchema.optional(),
  usualDepth: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("The share of a page, from the top down, that held the labelled values. OCR begins with that."),
});
export type LearnedPart = z.infer<typeof learnedPartSchema>;

export const settingsSchema = z.strictObject({
  version: z.literal(FORMAT_VERSION).default(FORMAT_VERSION),
  read: readSettingsSchema.prefault({}),
  split: splitSettingsSchema.prefault({}),
  classify: classifySettingsSchema.prefault({}),
  extract: extractSettingsSchema.prefault({}),
  finish: finishSettingsSchema.optional(),
  assess: assessSettingsSchema.optional(),
  review: reviewSettingsSchema.optional(),
  outside: outsideSettingsSchema.optional(),
  schema: schemaSchema.describe("The shape of the output. How it is scored is not a config's to say."),
  learned: z
    .strictObject({
      split: learnedPartSchema.optional(),
      classify: learnedPartSchema.optional(),
      examples: learnedPartSchema.optional(),
      relations: learnedPartSchema.optional(),
      fields: z.record(z.string(), learnedPartSchema).default({}),
      calibration: calibrationSchema.optional(),
    })
    .prefault({})
    .describe("What was learned for this config. Written by DocTune whenever the config is fitted."),
});
export type Settings = z.infer<typeof settingsSchema>;
