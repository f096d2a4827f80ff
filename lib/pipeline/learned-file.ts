import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Config, learnedHashes } from "@/lib/config/config";
import type { LearnedPart } from "@/lib/config/settings";
import { DocTuneError } from "@/lib/errors";
import { hashBytes } from "@/lib/hash";

const FORMAT_VERSION = 2;

/** The bytes are in shared memory, so handing them to a thread with every document copies nothing. */
export type LearnedFile = { hash: string; bytes: Uint8Array };

/** A config together with the learned files that it names: all that is needed to run it. */
export type FittedConfig = { config: Config; files: Map<string, LearnedFile> };

function toLearnedFile(source: Uint8Array): LearnedFile {
  const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
  bytes.set(source);
  return { hash: hashBytes(source), bytes };
}

const envelopeSchema = z.object({ version: z.int(), holds: z.string().optional(), learned: z.unknown() });

const decoded = new LRUCache<string, object>({ maxSize: 64 * 2 ** 20 });

/**
 * One sort of learned file. `holds` names it within the file, and `fromVersion1` gives what the first release stored the
 * shape that `schema` expects. Files are known by their hash, so an old one is converted each time that it is loaded.
 */
export function learnedFormat<Learned extends object>(format: {
  holds: string;
  schema: z.ZodType<Learned>;
  fromVersion1?: (learned: unknown) => unknown;
}) {
  const { holds, schema, fromVersion1 = (learned) => learned } = format;

  function decode({ hash, bytes }: LearnedFile): Learned {
    const refuse = (cause: string) => new DocTuneError("invalid", `The learned file ${hash.slice(0, 12)} ${cause}`);
    try {
      const file = envelopeSchema.parse(JSON.parse(Buffer.from(bytes).toString()));
      if (file.version > FORMAT_VERSION)
        throw refuse(`has format ${file.version}, newer than this DocTune. Upgrade DocTune.`);
      if (file.version === 1) return schema.parse(fromVersion1(file.learned));
      if (file.holds !== holds) throw refuse(`holds ${file.holds}, where the config needs ${holds}.`);
      return schema.parse(file.learned);
    } catch (error) {
      if (!(error instanceof z.ZodError || error instanceof SyntaxError)) throw error;
      const [issue] = error instanceof z.ZodError ? error.issues : [{ path: [], message: "It is not JSON" }];
      throw refuse(`does not hold ${holds} that this DocTune can use. ${issue.message} (at /${issue.path.join("/")}).`);
    }
  }

  return {
    write: (learned: Learned): LearnedFile =>
      toLearnedFile(Buffer.from(JSON.stringify({ version: FORMAT_VERSION, holds, learned: schema.encode(learned) }))),

    /** The same object for the same file, so that learners can keep what they derive from it. */
    read(file: LearnedFile): Learned {
      const key = `${holds} ${file.hash}`;
      const learned = (decoded.get(key) as Learned | undefined) ?? decode(file);
      decoded.set(key, learned, { size: file.bytes.length });
      return learned;
    },
  };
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

/** What a learner gives: its file, and what it learned in words. */
export type LearnedResult = Omit<LearnedPart, "file"> & { file: LearnedFile };
