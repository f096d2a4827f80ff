import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { bucket, hasBucket } from "./bucket";
import { db } from "./db";
import { homePath } from "./home";

function pathOf(hash: string): string {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new DocTuneError("invalid", "A stored file is named by its SHA-256.");
  return homePath("files", hash.slice(0, 2), hash);
}

/** Makes a file's bytes, or the names in a folder, outlast a power cut. */
async function flush(target: string, flags: string): Promise<void> {
  const handle = await open(target, flags);
  await handle.sync().finally(() => handle.close());
}

// Windows flushes only what is open for writing, which a folder cannot be.
export const flushFile = (file: string): Promise<void> => flush(file, "r+");
export const flushFolder = async (folder: string): Promise<void> =>
  process.platform === "win32" ? undefined : flush(folder, "r");

type Content = Uint8Array | AsyncIterable<Uint8Array>;

type Writing = { maxBytes?: number; beforeStoring?: (hash: string) => Promise<unknown> };

/** Once this returns the bytes are on disk, whole; until then nothing can read them. */
async function writeToDisk(
  content: Content,
  { maxBytes = Number.POSITIVE_INFINITY, beforeStoring }: Writing = {},
): Promise<DocumentFile & { size: number }> {
  const digest = createHash("sha256");
  let size = 0;
  async function* measured() {
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      size += chunk.length;
      if (size > maxBytes) {
        throw new DocTuneError("too-large", `This file is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
      }
      digest.update(chunk);
      yield chunk;
    }
  }

  const incoming = homePath("files", "incoming", randomUUID());
  await mkdir(path.dirname(incoming), { recursive: true, mode: 0o700 });
  try {
    await writeFile(incoming, measured(), { flush: true });
    const hash = digest.digest("hex");
    const stored = pathOf(hash);
    await beforeStoring?.(hash);
    await mkdir(path.dirname(stored), { recursive: true });
    await rename(incoming, stored);
    await flushFolder(path.dirname(stored));
    return { hash, path: stored, size };
  } catch (error) {
    await rm(incoming, { force: true });
    throw error;
  }
}

/** Stores bytes under their SHA-256: on this machine's disk and, if there is one, in the bucket. */
export async function writeStored(content: Content, writing?: Writing) {
  const file = await writeToDisk(content, writing);
  if (hasBucket()) await bucket.put(file.hash, file.path);
  return file;
}

/** Stores bytes. If equal ones were deleted before, the order to remove them is taken back. */
export const putFile = (content: Content, { maxBytes }: { maxBytes?: number } = {}) =>
  writeStored(content, {
    maxBytes,
    beforeStoring: (hash) => db().$executeRaw`DELETE FROM "LooseFile" WHERE hash = ${hash}`,
  });

/** The stored file, on this machine's disk. */
export async function localFile(hash: string): Promise<DocumentFile> {
  const stored = pathOf(hash);
  if (!existsSync(stored)) {
    const content = hasBucket() && (await bucket.get(hash));
    if (!content || (await writeToDisk(content)).hash !== hash) {
      throw new DocTuneError("not-found", "This file is no longer in storage.");
    }
  }
  return { hash, path: stored, stored: true };
}

export const getBytes = async (hash: string): Promise<Buffer> => readFile((await localFile(hash)).path);

export const hasLocalCopy = (hash: string): boolean => existsSync(pathOf(hash));

/** Equal bytes are stored once, so the caller first checks that nothing else names this hash. */
export const removeLocalCopy = (hash: string): Promise<void> => rm(pathOf(hash), { force: true });
