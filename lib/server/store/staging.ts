import { randomUUID } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import pLimit from "p-limit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { checkSize } from "@/lib/exchange/import-limits";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { flushFile, flushFolder } from "@/lib/server/storage";

export const importInput = z.object({ projectId: z.string(), importId: z.string() });

export async function findImport({ projectId, importId }: z.infer<typeof importInput>) {
  const found = await db().import.findUnique({ where: { id: importId, projectId } });
  if (!found) throw new DocTuneError("not-found", "This import no longer exists.");
  return found;
}

/** Files wait under ids of our own, so no name that came with them ever reaches the file system. */
export const stagedPath = (importId: string, fileId = ""): string => homePath("imports", importId, fileId);

export const removeStaged = (importId: string, fileId?: string): Promise<void> =>
  rm(stagedPath(importId, fileId), { recursive: true, force: true });

/** Streams a file to disk, stopping at the limit for its kind, and returns its id. */
export async function stageFile(importId: string, name: string, content: AsyncIterable<Uint8Array>): Promise<string> {
  async function* limited() {
    let bytes = 0;
    for await (const chunk of content) {
      bytes += chunk.length;
      checkSize(name, bytes);
      yield chunk;
    }
  }
  const id = randomUUID();
  await mkdir(stagedPath(importId), { recursive: true, mode: 0o700 });
  try {
    await writeFile(stagedPath(importId, id), limited());
  } catch (error) {
    await removeStaged(importId, id);
    throw error;
  }
  return id;
}

/** Makes staged files outlast a power cut. It comes before the rows that promise them. */
export async function flushStaged(importId: string, fileIds: string[]): Promise<void> {
  await pLimit(8).map(fileIds, (id) => flushFile(stagedPath(importId, id)));
  await Promise.all([stagedPath(importId), stagedPath("")].map(flushFolder));
}
