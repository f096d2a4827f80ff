import { LRUCache } from "lru-cache";
import { type Config, learnedHashes } from "@/lib/config/config";
import { DocTuneError } from "@/lib/errors";
import { hashBytes } from "@/lib/hash";

const FORMAT_VERSION = 1;

/** The bytes are in shared memory, so handing them to a thread with every document copies nothing. */
export type LearnedFile = { hash: string; bytes: Uint8Array };

/** A config together with the learned files that it names: all that is needed to run it. */
export type FittedConfig = { config: Config; files: Map<string, LearnedFile> };

function toLearnedFile(source: Uint8Array): LearnedFile {
  const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
  bytes.set(source);
  return { hash: hashBytes(source), bytes };
}

export const writeLearned = (learned: object): LearnedFile =>
  toLearnedFile(Buffer.from(JSON.stringify({ version: FORMAT_VERSION, learned })));

const parsed = new LRUCache<string, object>({ maxSize: 64 * 2 ** 20 });

/** The same object for the same file, so that learners can keep what they derive from it. */
export function readLearned<Learned extends object>({ hash, bytes }: LearnedFile): Learned {
  const known = parsed.get(hash);
  if (known) return known as Learned;
  const { version, learned } = JSON.parse(Buffer.from(bytes).toString()) as { version: number; learned: Learned };
  if (version > FORMAT_VERSION) {
    throw new DocTuneError(
      "invalid",
      `A learned file has format ${version}, newer than this DocTune. Upgrade DocTune.`,
    );
  }
  parsed.set(hash, learned, { size: bytes.length });
  return learned;
}

export async function loadFitted(config: Config, read: (hash: string) => Promise<Uint8Array>): Promise<FittedConfig> {
  const files = new Map<string, LearnedFile>();
  for (const hash of learnedHashes(config)) {
    const file = toLearnedFile(await read(hash));
    if (file.hash !== hash) throw new DocTuneError("invalid", `The learned file ${hash} is damaged or was edited.`);
    files.set(hash, file);
  }
  return { config, files };
}
