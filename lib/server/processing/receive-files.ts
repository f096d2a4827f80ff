import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { z } from "zod";
import { LIMITS } from "@/lib/documents/limits";
import { DocTuneError } from "@/lib/errors";
import { cleanName, isJson, isZip } from "@/lib/exchange/file-names";
import { removeUnusedFiles } from "@/lib/server/documents/remove-unused-files";
import { checkCount } from "@/lib/server/imports/limits";
import { removeStaged, stagedPath, stageFile } from "@/lib/server/imports/staging";
import { unpackZip } from "@/lib/server/imports/unpack-zip";
import { putFile } from "@/lib/server/storage";

export type SentFile = { name: string; content: AsyncIterable<Uint8Array> };

export const sentFilesSchema = z.custom<AsyncIterable<SentFile>>(
  (files) => typeof files === "object" && files !== null && Symbol.asyncIterator in files,
  "Files are sent as the body of a request.",
);

/** Stored under `hash`, or else refused with `failure`. */
export type ReceivedFile = { name: string; hash?: string; failure?: string };

async function store({ name, content }: SentFile): Promise<ReceivedFile> {
  return { name, hash: (await putFile(content, { maxBytes: LIMITS.fileBytes })).hash };
}

async function* unpack({ name, content }: SentFile): AsyncGenerator<ReceivedFile> {
  const folder = randomUUID();
  try {
    for (const entry of await unpackZip(stagedPath(folder, await stageFile(folder, name, content)), folder)) {
      // Labels that lie beside the documents are not documents.
      if (isJson(entry.name)) continue;
      yield entry.id
        ? await store({ name: entry.name, content: createReadStream(stagedPath(folder, entry.id)) })
        : { name: entry.name, failure: entry.message };
    }
  } finally {
    await removeStaged(folder);
  }
}

/**
 * Stores files as they arrive, opening ZIPs, and hands them to `record`. A bad file is refused by name and the rest go
 * on. Whatever `record` does not keep is removed again.
 */
export async function receiveFiles<Result>(
  files: AsyncIterable<SentFile>,
  record: (received: ReceivedFile[]) => Promise<Result>,
): Promise<Result> {
  const received: ReceivedFile[] = [];
  try {
    for await (const { name: given, content } of files) {
      const name = cleanName(given).slice(-1000) || "document";
      try {
        if (isZip(name)) for await (const file of unpack({ name, content })) received.push(file);
        else received.push(await store({ name, content }));
      } catch (error) {
        if (!(error instanceof DocTuneError) || !["too-large", "unreadable"].includes(error.code)) throw error;
        received.push({ name, failure: error.message });
      }
      checkCount(received.length);
    }
    if (received.length === 0) throw new DocTuneError("invalid", "There are no documents in what was sent.");
    return await record(received);
  } catch (error) {
    await removeUnusedFiles(received.flatMap(({ hash }) => hash ?? []));
    throw error;
  }
}
