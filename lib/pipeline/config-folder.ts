import { readFile, stat } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { textOf } from "@/lib/values/parse-json";
import { type FittedConfig, loadFitted } from "./learned-file";

const CONFIG = "config.yaml";
const learnedPath = (hash: string) => `learned/${hash}.json`;

/** The files that carry a config to another machine, by their paths within one folder. */
export function configFolderEntries({ config, files }: FittedConfig): { path: string; bytes: Uint8Array }[] {
  return [
    { path: CONFIG, bytes: Buffer.from(printConfig(config)) },
    ...[...files.values()].map(({ hash, bytes }) => ({ path: learnedPath(hash), bytes: Buffer.from(bytes) })),
  ];
}

const MOST_UNPACKED_MEGABYTES = 1024;

const read = (path: string, advice = "") =>
  readFile(path).catch((cause) => {
    throw new DocTuneError("not-found", `Cannot read ${path}.${advice}`, { cause });
  });

async function unzip(bytes: Uint8Array): Promise<Map<string, Buffer>> {
  const { default: yauzl } = await import("yauzl");
  const files = new Map<string, Buffer>();
  let size = 0;
  try {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes));
    for await (const entry of zip.eachEntry()) {
      size += entry.uncompressedSize;
      if (size > MOST_UNPACKED_MEGABYTES * 2 ** 20) {
        throw new DocTuneError("too-large", `This ZIP unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB.`);
      }
      files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    }
  } catch (cause) {
    if (cause instanceof DocTuneError) throw cause;
    throw new DocTuneError("invalid", "This is not a whole ZIP of a config. Download it again.", { cause });
  }
  return files;
}

async function readConfigZip(bytes: Uint8Array): Promise<FittedConfig> {
  const files = await unzip(bytes);
  // Whoever zips a config's folder again gets that folder inside the ZIP.
  const folder = posix.dirname([...files.keys()].find((path) => posix.basename(path) === CONFIG) ?? CONFIG);
  async function fileAt(path: string) {
    const file = files.get(posix.join(folder, path));
    if (!file) throw new DocTuneError("not-found", `This ZIP has no ${path}. Download the config again.`);
    return file;
  }
  return loadFitted(parseConfig(textOf(await fileAt(CONFIG), CONFIG)), (hash) => fileAt(learnedPath(hash)));
}

/** From the path of a config's YAML, of its folder or of a ZIP of that, or from such a ZIP's bytes. */
export async function readConfig(source: string | Uint8Array): Promise<FittedConfig> {
  if (typeof source !== "string") return readConfigZip(source);
  if (/\.zip$/i.test(source)) return readConfigZip(await read(source));
  const path = (await stat(source).catch(() => undefined))?.isDirectory() ? join(source, CONFIG) : source;
  const config = parseConfig(textOf(await read(path), path));
  return loadFitted(config, (hash) =>
    read(join(dirname(path), learnedPath(hash)), " Keep the learned folder beside the config."),
  );
}
