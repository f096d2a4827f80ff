import { z } from "zod";
import { printConfig } from "@/lib/config/yaml";
import { exportAcceleratorConfig } from "@/lib/exchange/accelerator/export-config";
import { importAcceleratorConfig } from "@/lib/exchange/accelerator/import-config";
import { yamlSchema } from "@/lib/server/configs/create-config";
import { endpointsFor } from "@/lib/server/model-endpoints/project-access";
import { operation } from "@/lib/server/operation";
import { configInput, pipelineOf, storedConfig } from "@/lib/server/store/configs";
import { hasFields, refreshDocuments, storedProject, withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";

/**
 * Turns the accelerator's YAML into a config for the editor. With `adoptRules`, its comparators and weights become the
 * project's, and so do its fields if the project has none.
 */
export const importAccelerator = operation({
  input: z.object({
    projectId: z.string(),
    texts: z.array(yamlSchema).min(1).max(20),
    models: z.record(z.string(), z.string()).default({}),
    adoptRules: z.boolean().default(false),
  }),
  needs: "tune",
  async run({ projectId, adoptRules, ...request }) {
    const hasTextract = (await endpointsFor(projectId)).allowed.some(({ transport }) => transport === "textract");
    const imported = await withProjectLocked(projectId, async ({ schema }, transaction) => {
      const { config, withRules, ...rest } = importAcceleratorConfig({
        ...request,
        hasTextract,
        schema: hasFields(schema) ? schema : undefined,
      });
      if (adoptRules) {
        await transaction.project.update({ where: { id: projectId }, data: { schema: withRules } });
        await refreshDocuments(projectId, transaction);
      } else if (rest.ruleCount > 0) {
        rest.leftOut.push("Its comparators and weights were not taken up: it is scored by the project's rules.");
      }
      return { ...rest, yaml: printConfig(config), bringsFields: !hasFields(schema) };
    });
    if (adoptRules && imported.bringsFields) await requestDrafts(projectId);
    return imported;
  },
});

export const exportAccelerator = operation({
  input: configInput,
  needs: "view",
  audit: { kind: "export", action: "Downloaded the project for the accelerator" },
  async run({ projectId, configId }) {
    const [{ name, schema }, row] = await Promise.all([storedProject(projectId), storedConfig(projectId, configId)]);
    return { number: row.number, ...exportAcceleratorConfig({ config: pipelineOf(row), rules: schema, name }) };
  },
});
