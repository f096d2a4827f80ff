import { configFolderEntries } from "@/lib/pipeline/config-folder";
import { operation } from "@/lib/server/operation";
import { configInput, loadFittedConfig, storedConfig } from "@/lib/server/store/configs";

/** The files of a config's folder, which `doctune extract` takes as they are. */
export const exportConfig = operation({
  input: configInput,
  needs: "view",
  async run({ projectId, configId }) {
    const config = await storedConfig(projectId, configId);
    return { number: config.number, files: configFolderEntries(await loadFittedConfig(projectId, configId)) };
  },
});
