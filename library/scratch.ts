// Threads take documents as files, and share what they read through a folder. Here both last only for one call.
import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { memoize, once } from "es-toolkit";
import { checkDocumentSize } from "@/lib/documents/limits";
import type { DocumentFile } from "@/lib/documents/page";
import { cacheFolderOf } from "@/lib/documents/read-cache";
import { hashBytes } from "@/lib/hash";
import { newCompute } from "@/lib/server/compute";

const remove = (target: string) => rmSync(target, { recursive: true, force: true });

const scratchFolder = once(() => {
  const folder = path.join(tmpdir(), `doctune-${randomUUID()}`);
  process.once("exit", () => remove(folder));
  return folder;
});

export const scratchCompute = memoize((readsOnce: boolean) =>
  newCompute({ cacheDir: scratchFolder(), once: readsOnce }),
);

/** By hash, since calls with equal bytes share what is read from them. */
const inUse = new Map<string, { written: Promise<void>; users: number }>();

export async function withScratchFile<Result>(bytes: Uint8Array, work: (file: DocumentFile) => Promise<Result>) {
  checkDocumentSize(bytes.length);
  const hash = hashBytes(bytes);
  const file = { hash, path: path.join(scratchFolder(), hash) };
  // Each time, since a machine may clear its temporary files under a program that runs for weeks.
  mkdirSync(scratchFolder(), { recursive: true, mode: 0o700 });
  const use = inUse.get(hash) ?? { written: writeFile(file.path, bytes), users: 0 };
  inUse.set(hash, use);
  use.users++;
  try {
    await use.written;
    return await work(file);
  } finally {
    if (--use.users === 0) {
      inUse.delete(hash);
      remove(file.path);
      remove(cacheFolderOf(scratchFolder(), hash));
    }
  }
}
