import { configFolderEntries } from "@/lib/pipeline/config-folder";
import { operation } from "@/lib/server/operation";
import { configInput, loadFittedConfig, storedConfig } from "@/lib/server/store/configs";
import { reviewRuleOf } from "@/lib/server/store/review-rule";

/** The files of a config's folder, which `doctune extract` takes as they are, with the project's rule of review. */
export const exportConfig = operation({
  input: configInput,
  needs: "view",
  audit: { kind: "export", action: "Downloaded a config" },
  async run({ projectId, configId }) {
    const { number } = await storedConfig(projectId, configId);
    const { config, files } = await loadFittedConfig(projectId, configId);
    const review = await reviewRuleOf(projectId);
    return { number, files: configFolderEntries({ config: { ...config, review }, files }) };
  },
});
