import { randomUUID } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { passingMemory } from "@/lib/assistant/memory";
import type { Subject } from "@/lib/assistant/open-study";
import { removeCachedDocument } from "@/lib/documents/read-cache";
import { hashBytes } from "@/lib/hash";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { cacheDir } from "@/lib/server/home";
import { localFile } from "@/lib/server/storage";
import { storedMemory } from "@/lib/server/store/document-memory";
import { findDocument } from "@/lib/server/store/documents";

/** One of the project's documents, by its id, or the bytes of any file. */
export const subjectInput = z.object({
  projectId: z.string(),
  document: z.union([z.string(), z.instanceof(Uint8Array)]),
});

/** A file that is not in the project is read under a name of its own, and nothing of it is kept. */
async function withStranger<Result>(bytes: Uint8Array, use: (subject: Subject) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "doctune-"));
  const file = { path: join(folder, "document"), hash: hashBytes(randomUUID()) };
  try {
    await writeFile(file.path, bytes);
    const { pages } = await compute().inspect(file);
    return await use({ file, pages, compute: compute(), memory: passingMemory() });
  } finally {
    await rm(folder, { recursive: true, force: true });
    await removeCachedDocument({ hash: file.hash, cacheDir: cacheDir() });
  }
}

export async function withSubject<Result>(
  { projectId, document }: z.infer<typeof subjectInput>,
  use: (subject: Subject) => Promise<Result>,
): Promise<Result> {
  const select = { id: true, hash: true, pages: true };
  const found =
    typeof document === "string"
      ? await findDocument({ projectId, documentId: document }, select)
      : await db().document.findFirst({
          where: { projectId, hash: hashBytes(document) },
          select,
          orderBy: { id: "asc" },
        });
  if (!found) return withStranger(document as Uint8Array, use);
  return use({
    file: await localFile(found.hash),
    pages: found.pages,
    compute: compute(),
    memory: storedMemory(found.id),
  });
}
