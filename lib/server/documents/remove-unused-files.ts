import { chunk, difference, uniq } from "es-toolkit";
import { removeCachedDocument } from "@/lib/documents/read-cache";
import { DocTuneError } from "@/lib/errors";
import { withLock } from "@/lib/server/db";
import { cacheDir } from "@/lib/server/home";
import type { Transaction } from "@/lib/server/projects/stored-project";
import { localFile, removeFile } from "@/lib/server/storage";

const LOCK = "stored files";

/** Keeps these files from being removed until the transaction that names them ends. Fails if one has gone already. */
export async function holdFiles(transaction: Transaction, hashes: string[]): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(${LOCK}, 0))`;
  for (const hash of hashes) {
    await localFile(hash).catch((cause) => {
      throw new DocTuneError("unavailable", "A file was deleted just as it was being stored. Try again.", { cause });
    });
  }
}

/** Those that some config names as a learned file. Parsing every config of the installation would take too long. */
async function learnedAmong(transaction: Transaction, hashes: string[]): Promise<string[]> {
  const named = await transaction.$queryRaw<{ hash: string }[]>`
    SELECT DISTINCT found[1] AS hash FROM "Config", regexp_matches(yaml, 'file: "?([0-9a-f]+)', 'g') AS found
    WHERE found[1] = ANY(${hashes})`;
  return named.map(({ hash }) => hash);
}

/** Removes the bytes, and all that was read from them, of each of these files that no document, batch or config has. */
export async function removeUnusedFiles(hashes: string[]): Promise<void> {
  for (const some of chunk(uniq(hashes), 500)) {
    await withLock(LOCK, async (transaction) => {
      const query = { where: { hash: { in: some } }, select: { hash: true } };
      const users = [...(await transaction.document.findMany(query)), ...(await transaction.job.findMany(query))];
      const used = users.flatMap(({ hash }) => hash ?? []);
      const spare = difference(some, used);
      if (spare.length === 0) return;
      for (const hash of difference(spare, await learnedAmong(transaction, spare))) {
        await removeFile(hash);
        await removeCachedDocument({ hash, cacheDir: cacheDir() });
      }
    });
  }
}
