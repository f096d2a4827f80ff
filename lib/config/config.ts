import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Schema, schemaSchema, withoutRules } from "@/lib/schema/schema";
import { isChoice, targetsOf } from "@/lib/schema/targets";
import { isJsonObject } from "@/lib/values/json";
import { referenceProblems } from "./check-references";
import { extractSettingsSchema } from "./extract-settings";
import { finishSettingsSchema } from "./finish-settings";
import { assessSettingsSchema } from "./model-settings";
import { outsideSettingsSchema } from "./outside-settings";
import { readSettingsSchema } from "./read-settings";
import { classifySettingsSchema, splitSettingsSchema } from "./section-settings";

const FORMAT_VERSION = 1;

const learnedPartSchema = z.strictObject({
  file: z.hash("sha256").describe("The SHA-256 of the learned file."),
  summary: z.array(z.string()).default([]).describe("What was learned, in words."),
});
export type LearnedPart = z.infer<typeof learnedPartSchema>;

const settingsSchema = z.strictObject({
  version: z.literal(FORMAT_VERSION).default(FORMAT_VERSION),
  read: readSettingsSchema.prefault({}),
  split: splitSettingsSchema.prefault({}),
  classify: classifySettingsSchema.prefault({}),
  extract: extractSettingsSchema.prefault({}),
  finish: finishSettingsSchema.optional(),
  assess: assessSettingsSchema.optional(),
  outside: outsideSettingsSchema.optional(),
  schema: schemaSchema.describe("The shape of the output. How it is scored is not a config's to say."),
  learned: z
    .strictObject({
      split: learnedPartSchema.optional(),
      classify: learnedPartSchema.optional(),
      examples: learnedPartSchema.optional(),
      relations: learnedPartSchema.optional(),
      fields: z.record(z.string(), learnedPartSchema).default({}),
    })
    .prefault({})
    .describe("What was learned for this config. Written by DocTune whenever the config is fitted."),
});
export type Config = z.infer<typeof settingsSchema>;

export const configSchema = settingsSchema.superRefine((config, context) => {
  for (const problem of referenceProblems(config)) context.addIssue({ code: "custom", ...problem });
});

export function checkConfig(value: unknown): Config {
  if (isJsonObject(value) && typeof value.version === "number" && value.version > FORMAT_VERSION) {
    throw new DocTuneError(
      "invalid",
      `This config has format ${value.version}, and this DocTune reads up to ${FORMAT_VERSION}. Upgrade DocTune.`,
    );
  }
  const parsed = configSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "top level"}: ${message}`);
  throw new DocTuneError("invalid", `The config is not valid. ${problems.join("; ")}`, { cause: parsed.error });
}

/** Where every run starts: the best that the schema's names give, with nothing learned. */
export function startingConfig(schema: Schema): Config {
  const tickBoxes = targetsOf(schema).some(({ field }) => isChoice(field));
  return checkConfig({ schema: withoutRules(schema), read: { tickBoxes } });
}

/** The choices that a config makes, without what was learned for them. */
export const withoutLearned = (config: Config): Config => ({ ...config, learned: { fields: {} } });

export function learnedHashes({ learned: { fields, ...stages } }: Config): string[] {
  return [...Object.values(stages), ...Object.values(fields)].flatMap((part) => part?.file ?? []);
}
