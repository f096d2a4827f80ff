import { chunk, difference, uniq } from "es-toolkit";
import { removeCachedDocument } from "@/lib/documents/read-cache";
import { db } from "@/lib/server/db";
import { cacheDir } from "@/lib/server/home";
import { removeFile } from "@/lib/server/storage";

/** Removes the bytes, and all that was read from them, of each of these files that no document or batch has any more. */
export async function removeUnusedFiles(hashes: string[]): Promise<void> {
  for (const some of chunk(uniq(hashes), 1000)) {
    const query = { where: { hash: { in: some } }, select: { hash: true } };
    const users = [...(await db().document.findMany(query)), ...(await db().job.findMany(query))];
    const used = users.flatMap(({ hash }) => hash ?? []);
    for (const hash of difference(some, used)) {
      await removeFile(hash);
      await removeCachedDocument({ hash, cacheDir: cacheDir() });
    }
  }
}
