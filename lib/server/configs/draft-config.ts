import { omit } from "es-toolkit";
import { z } from "zod";
import { startingConfig } from "@/lib/config/config";
import { followFields } from "@/lib/config/follow-fields";
import { printYaml } from "@/lib/config/yaml";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { hasLabelsToMeasure, pipelineOf, storedConfig, titleOf } from "@/lib/server/store/configs";
import { storedProject } from "@/lib/server/store/projects";

/** What the editor opens with: a config's settings, or the starting ones, with the project's fields as they are now. */
export const draftConfig = operation({
  input: z.object({ projectId: z.string(), from: z.string().optional() }),
  needs: "tune",
  async run({ projectId, from }) {
    const fresh = startingConfig((await storedProject(projectId)).schema);
    const parent = from ? await storedConfig(projectId, from) : null;
    return {
      yaml: printYaml({
        ...omit(parent ? followFields(pipelineOf(parent), fresh.schema) : fresh, ["learned"]),
        schema: fresh.schema,
      }),
      schema: fresh.schema,
      parent: parent && { id: parent.id, title: titleOf(parent) },
      leftOut: parent?.leftOut ?? [],
      hasLabels: await hasLabelsToMeasure(projectId),
      hasBaseline: (await db().config.count({ where: { projectId, pinned: true } })) > 0,
    };
  },
});

export type ConfigDraft = Awaited<ReturnType<typeof draftConfig>>;
