import { createHash, randomUUID } from "node:crypto";
import { access, mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { homePath } from "./home";

function pathOf(hash: string): string {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new DocTuneError("invalid", "A stored file is named by its SHA-256.");
  return homePath("files", hash.slice(0, 2), hash);
}

async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** Stores bytes under their SHA-256. Once this returns they are on disk, whole; until then nothing can read them. */
export async function putFile(
  content: Uint8Array | AsyncIterable<Uint8Array>,
  { maxBytes = Number.POSITIVE_INFINITY } = {},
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
    await mkdir(path.dirname(stored), { recursive: true });
    await rename(incoming, stored);
    await flushFolder(path.dirname(stored));
    return { hash, path: stored, size };
  } finally {
    await rm(incoming, { force: true });
  }
}

/** The stored file, on this machine's disk. */
export async function localFile(hash: string): Promise<DocumentFile> {
  const stored = pathOf(hash);
  await access(stored).catch((cause) => {
    throw new DocTuneError("not-found", "This file is no longer in storage.", { cause });
  });
  return { hash, path: stored };
}

export const getBytes = async (hash: string): Promise<Buffer> => readFile((await localFile(hash)).path);

/** Equal bytes are stored once, so the caller first checks that nothing else names this hash. */
export const removeFile = (hash: string): Promise<void> => rm(pathOf(hash), { force: true });
