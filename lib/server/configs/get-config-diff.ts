import { z } from "zod";
import { withoutLearned } from "@/lib/config/config";
import { diffConfigs } from "@/lib/config/diff";
import { printYaml } from "@/lib/config/yaml";
import { operation } from "@/lib/server/operation";
import { pipelineOf, storedConfig } from "@/lib/server/store/configs";
import type { Json } from "@/lib/values/json";

const printed = (value: Json | undefined) => (value === undefined ? null : printYaml(value).trimEnd());

/** The settings that differ between two configs, and which parts were learned anew. */
export const getConfigDiff = operation({
  input: z.object({ projectId: z.string(), beforeId: z.string(), afterId: z.string() }),
  needs: "view",
  async run({ projectId, beforeId, afterId }) {
    const [before, after] = await Promise.all(
      [beforeId, afterId].map(async (id) => pipelineOf(await storedConfig(projectId, id))),
    );
    return {
      settings: diffConfigs(withoutLearned(before), withoutLearned(after)).map((change) => ({
        path: change.path,
        before: printed(change.before),
        after: printed(change.after),
      })),
      learnedAnew: diffConfigs(before, after)
        .filter(({ path, after: file }) => path[0] === "learned" && path.at(-1) === "file" && file !== undefined)
        .map(({ path }) => path[path.length - 2]),
    };
  },
});
