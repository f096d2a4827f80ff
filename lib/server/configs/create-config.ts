import { z } from "zod";
import { type Config, withoutLearned } from "@/lib/config/config";
import { needsLabels } from "@/lib/config/needs-labels";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { withoutRules } from "@/lib/schema/schema";
import { evaluateConfig, spendLimitSchema } from "@/lib/server/evaluations/evaluate-config";
import { operation } from "@/lib/server/operation";
import { addConfig, hasLabelsToMeasure, storedConfig } from "@/lib/server/store/configs";
import { withNumbering } from "@/lib/server/store/numbering";

export const configNameSchema = z.string().trim().min(1).max(80).nullable();
export const hoursSchema = z.number().min(0).max(100_000).nullable();
export const yamlSchema = z.string().max(1_000_000);

/** A config as a person wrote it. It cannot claim learned files, or rules of scoring or review: those are not its to say. */
export function readWritten(yaml: string): Config {
  const { review: _, ...config } = parseConfig(yaml);
  return withoutLearned({ ...config, schema: withoutRules(config.schema) });
}

/** Stores a person's config as the project's next version, and has it measured if there are labels. */
export const createConfig = operation({
  input: z.object({
    projectId: z.string(),
    yaml: yamlSchema,
    name: configNameSchema.optional(),
    reason: z.string().trim().max(2000).default(""),
    hours: hoursSchema.optional(),
    parentId: z.string().optional(),
    leftOut: z.array(z.string()).max(1000).default([]),
    spendLimit: spendLimitSchema,
  }),
  needs: "tune",
  async run({ yaml, reason, spendLimit, ...data }, actor) {
    const { projectId, parentId } = data;
    const config = readWritten(yaml);
    if (parentId) await storedConfig(projectId, parentId);
    const created = await withNumbering(projectId, (transaction) =>
      addConfig(transaction, {
        ...data,
        yaml: printConfig(config),
        author: "person",
        userId: actor.userId,
        reason: reason || "Written in the editor",
      }),
    );
    // One that learns is sent to be measured even so, and its page then says what is missing.
    if (needsLabels(config) || (await hasLabelsToMeasure(projectId)))
      await evaluateConfig(actor, { projectId, configId: created.id, spendLimit });
    return created;
  },
});
