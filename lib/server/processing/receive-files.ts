import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { z } from "zod";
import { LIMITS } from "@/lib/documents/limits";
import { DocTuneError } from "@/lib/errors";
import { cleanName, isArchive, isJson, isMail } from "@/lib/exchange/file-names";
import { checkCount, LONGEST_NAME } from "@/lib/exchange/import-limits";
import { unpack } from "@/lib/server/imports/unpack";
import { putFile } from "@/lib/server/storage";
import { removeStaged, stagedPath, stageFile } from "@/lib/server/store/staging";
import { removeUnusedFiles } from "@/lib/server/store/unused-files";

export type SentFile = { name: string; content: AsyncIterable<Uint8Array> };

export const sentFilesSchema = z.custom<AsyncIterable<SentFile>>(
  (files) => typeof files === "object" && files !== null && Symbol.asyncIterator in files,
  "Files are sent as the body of a request.",
);

/** Stored under `hash`, or else refused with `failure`. */
export type ReceivedFile = { name: string; hash?: string; failure?: string };

/** A file's flush to disk goes on while the next ones arrive, so many at a time. */
const FLUSHING = 16;

const refusalOf = (name: string) => (error: unknown) => {
  if (!(error instanceof DocTuneError) || !["too-large", "unreadable"].includes(error.code)) throw error;
  return { name, failure: error.message };
};

/** `arrived` settles once the content has been read, and never fails. */
function store({ name, content }: SentFile): { arrived: Promise<unknown>; stored: Promise<ReceivedFile> } {
  let stored!: Promise<ReceivedFile>;
  const arrived = new Promise((resolve) => {
    async function* watched() {
      yield* content;
      resolve(undefined);
    }
    stored = putFile(watched(), { maxBytes: LIMITS.fileBytes }).then(({ hash }) => ({ name, hash }), refusalOf(name));
    stored.then(resolve, resolve);
  });
  return { arrived, stored };
}

async function* filesWithin({ name, content }: SentFile): AsyncGenerator<SentFile | ReceivedFile> {
  const folder = randomUUID();
  try {
    for (const entry of await unpack({ name, id: await stageFile(folder, name, content) }, folder)) {
      // Labels that lie beside the documents are not documents.
      if (isJson(entry.name)) continue;
      // Attachments are often named alike, so each keeps the name of its e-mail.
      const inner = isMail(name) ? `${name}/${entry.name}`.slice(-LONGEST_NAME) : entry.name;
      yield entry.id
        ? { name: inner, content: createReadStream(stagedPath(folder, entry.id)) }
        : { name: inner, failure: entry.message };
    }
  } catch (error) {
    yield refusalOf(name)(error);
  } finally {
    await removeStaged(folder);
  }
}

async function* documentsAmong(files: AsyncIterable<SentFile>): AsyncGenerator<SentFile | ReceivedFile> {
  for await (const { name: given, content } of files) {
    const name = cleanName(given).slice(-LONGEST_NAME) || "document";
    if (isArchive(name)) yield* filesWithin({ name, content });
    else yield { name, content };
  }
}

/**
 * Stores files as they arrive, opening ZIPs and e-mails, and hands them to `record`. A bad file is refused by name and the rest go
 * on. Whatever `record` does not keep is removed again.
 */
export async function receiveFiles<Result>(
  files: AsyncIterable<SentFile>,
  record: (received: ReceivedFile[]) => Promise<Result>,
): Promise<Result> {
  const received: (ReceivedFile | Promise<ReceivedFile>)[] = [];
  try {
    for await (const file of documentsAmong(files)) {
      const { arrived, stored } = "content" in file ? store(file) : { arrived: undefined, stored: file };
      received.push(stored);
      await arrived;
      await received.at(-FLUSHING);
      checkCount(received.length);
    }
    if (received.length === 0) throw new DocTuneError("invalid", "There are no documents in what was sent.");
    return await record(await Promise.all(received));
  } catch (error) {
    const settled = await Promise.allSettled(received);
    await removeUnusedFiles(settled.flatMap((each) => (each.status === "fulfilled" && each.value.hash) || []));
    throw error;
  }
}
