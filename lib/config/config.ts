import { DocTuneError } from "@/lib/errors";
import { type Schema, withoutRules } from "@/lib/schema/schema";
import { isChoice, targetsOf } from "@/lib/schema/targets";
import { isJsonObject } from "@/lib/values/json";
import { referenceProblems } from "./check-references";
import { FORMAT_VERSION, type Settings, settingsSchema } from "./settings";

/** Settings whose references to fields and models have been checked. */
export type Config = Settings;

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

export const withCalibration = (config: Config, calibration: Config["learned"]["calibration"]): Config =>
  calibration ? { ...config, learned: { ...config.learned, calibration } } : config;

export function learnedHashes({ learned: { fields, calibration: _, ...stages } }: Config): string[] {
  return [...Object.values(stages), ...Object.values(fields)].flatMap((part) => part?.file ?? []);
}
