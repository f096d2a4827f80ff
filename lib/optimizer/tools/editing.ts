import { z } from "zod";
import type { Config } from "@/lib/config/config";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { DocTuneError } from "@/lib/errors";
import { settingsAt } from "@/lib/optimizer/settings-reference";
import { editLines, firstOf, section } from "./wording";
import { benchTool, draftOf, iterationNumbered, iterationSchema, saveDraft, type Workbench } from "./workbench";

/** Like `patchConfig`, with the settings that would have been right beside any error. */
function patched(config: Config, patch: ConfigPatch): Config {
  const dotted = Object.keys(patch).find((name) => name.includes("."));
  if (dotted) {
    throw new DocTuneError("invalid", `A patch nests its settings: write {"read": {"ocr": …}}, not {"${dotted}": …}.`);
  }
  try {
    return patchConfig(config, patch);
  } catch (error) {
    if (!(error instanceof DocTuneError && error.cause instanceof z.ZodError)) throw error;
    const near = [...new Set(error.cause.issues.flatMap(({ path }) => settingsAt(path)))];
    throw new DocTuneError(
      "invalid",
      [`${error.message} The draft is unchanged.`, ...section("Settings there", firstOf(near, 25))].join("\n"),
    );
  }
}

function draftText({ tuning }: Workbench, draft: Config): string {
  const { number, config } = tuning.best.iteration;
  const edits = editLines(config, draft);
  return edits.length > 0
    ? [`The draft differs from the best config (iteration ${number}) in:`, ...firstOf(edits, 40)].join("\n")
    : `The draft is the best config (iteration ${number}), with no edits.`;
}

export const patchConfigTool = benchTool({
  name: "patch_config",
  description:
    "Edits the draft, which starts as the best config. It is checked against the settings and the guardrails, and nothing is measured. Several patches add up until evaluate or revert.",
  input: z.strictObject({
    patch: z
      .record(z.string(), z.unknown())
      .describe(
        'A JSON Merge Patch: objects merge, null puts a setting back to its default, a list replaces the old one. Example: {"extract": {"fields": {"total": {"method": "learned"}}}}',
      ),
  }),
  async run({ patch }, bench) {
    const draft = patched(await draftOf(bench), patch);
    const refusal = bench.tuning.refusal(draft);
    if (refusal) throw new DocTuneError("forbidden", `${refusal} The draft is unchanged.`);
    await saveDraft(bench, draft);
    return draftText(bench, draft);
  },
});

export const revert = benchTool({
  name: "revert",
  description:
    "Drops the draft's edits and goes back to the best config. With an iteration, the draft becomes that iteration's config: the way to mend an edit that was discarded.",
  input: z.strictObject({ iteration: iterationSchema.optional() }),
  async run({ iteration }, bench) {
    const { config } = iterationNumbered(bench, iteration);
    await saveDraft(bench, config);
    return draftText(bench, config);
  },
});
