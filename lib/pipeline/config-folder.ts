import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { textOf } from "@/lib/values/parse-json";
import { type FittedConfig, loadFitted } from "./learned-file";

const learnedPath = (hash: string) => `learned/${hash}.json`;

/** The files that carry a config to another machine, by their paths within one folder. */
export function configFolderEntries({ config, files }: FittedConfig): { path: string; bytes: Uint8Array }[] {
  return [
    { path: "config.yaml", bytes: Buffer.from(printConfig(config)) },
    ...[...files.values()].map(({ hash, bytes }) => ({ path: learnedPath(hash), bytes: Buffer.from(bytes) })),
  ];
}

export async function readConfigFolder(configPath: string): Promise<FittedConfig> {
  const read = (path: string, advice = "") =>
    readFile(path).catch((cause) => {
      throw new DocTuneError("not-found", `Cannot read ${path}.${advice}`, { cause });
    });
  const config = parseConfig(textOf(await read(configPath), configPath));
  return loadFitted(config, (hash) =>
    read(join(dirname(configPath), learnedPath(hash)), " Keep the learned folder beside the config."),
  );
}
