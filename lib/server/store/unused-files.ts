import { chunk, difference, partition, uniq } from "es-toolkit";
import pLimit from "p-limit";
import { isCached, removeCachedDocument } from "@/lib/documents/read-cache";
import { DocTuneError } from "@/lib/errors";
import { bucket, hasBucket } from "@/lib/server/bucket";
import { db, withLock } from "@/lib/server/db";
import { cacheDir } from "@/lib/server/home";
import { hasLocalCopy, localFile, removeLocalCopy } from "@/lib/server/storage";
import type { Transaction } from "./projects";

/** Whoever holds this advisory lock, shared, keeps every file from being removed. */
export const FILES_LOCK = "stored files";

const goneJustNow = (cause?: unknown) =>
  new DocTuneError("unavailable", "A file was deleted just as it was being stored. Try again.", { cause });

/** Keeps these files from being removed until the transaction that names them ends. Fails if one has gone already. */
export async function holdFiles(transaction: Transaction, hashes: string[]): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(${FILES_LOCK}, 0))`;
  // This machine may still have its copy of a file that another has removed.
  const gone = await transaction.$queryRaw<
    unknown[]
  >`SELECT 1 FROM "LooseFile" WHERE removed AND hash = ANY(${hashes})`;
  if (gone.length > 0) throw goneJustNow();
  for (const hash of hashes) await localFile(hash).catch((cause) => Promise.reject(goneJustNow(cause)));
}

async function note(client: Transaction, hashes: string[], state: { minutes: number; removed: boolean }) {
  await client.$executeRaw`
    INSERT INTO "LooseFile" (hash, at, removed)
    SELECT hash, clock_timestamp() + make_interval(mins => ${state.minutes}), ${state.removed}
    FROM unnest(${uniq(hashes).sort()}::text[]) AS hash
    ON CONFLICT (hash) DO UPDATE SET at = excluded.at, removed = excluded.removed`;
}

/** Has these files removed after so many minutes unless something names them, even if this process dies first. */
export const letGoOfFiles = (client: Transaction, hashes: string[], minutes = 0): Promise<void> =>
  note(client, hashes, { minutes, removed: false });

/** Those that some config names as a learned file. Parsing every config of the installation would take too long. */
async function learnedAmong(transaction: Transaction, hashes: string[]): Promise<string[]> {
  const named = await transaction.$queryRaw<{ hash: string }[]>`
    SELECT DISTINCT found[1] AS hash FROM "Config", regexp_matches(yaml, 'file: "?([0-9a-f]+)', 'g') AS found
    WHERE found[1] = ANY(${hashes})`;
  return named.map(({ hash }) => hash);
}

/** Those that no document, batch or config names. The rest are no longer loose. */
async function unusedAmong(transaction: Transaction, hashes: string[]): Promise<string[]> {
  const query = { where: { hash: { in: hashes } }, select: { hash: true } };
  const users = [...(await transaction.document.findMany(query)), ...(await transaction.job.findMany(query))];
  const used = users.flatMap(({ hash }) => hash ?? []);
  const spare = difference(hashes, used);
  const unused = spare.length > 0 ? difference(spare, await learnedAmong(transaction, spare)) : [];
  await transaction.looseFile.deleteMany({ where: { hash: { in: difference(hashes, unused) } } });
  return unused;
}

async function removeHere(hash: string): Promise<void> {
  await removeLocalCopy(hash);
  await removeCachedDocument({ hash, cacheDir: cacheDir() });
}

const removeReadings = (transaction: Transaction, hashes: string[]) =>
  transaction.knownReading.deleteMany({ where: { hash: { in: hashes } } });

async function removeEverywhere(transaction: Transaction, hashes: string[]): Promise<void> {
  await pLimit(8).map(hashes, async (hash) => {
    await removeHere(hash);
    if (hasBucket()) await bucket.remove(hash);
  });
  await removeReadings(transaction, hashes);
  await note(transaction, hashes, { minutes: 0, removed: true });
}

async function someAtATime(hashes: string[], work: (transaction: Transaction, some: string[]) => Promise<void>) {
  for (const some of chunk(uniq(hashes), 500)) await withLock(FILES_LOCK, (transaction) => work(transaction, some));
}

/** Removes the bytes, and all that was read from them, of each of these files that no document, batch or config has. */
export const removeUnusedFiles = (hashes: string[]): Promise<void> =>
  someAtATime(hashes, async (transaction, some) => removeEverywhere(transaction, await unusedAmong(transaction, some)));

async function sweep(transaction: Transaction, hashes: string[]): Promise<void> {
  // The rows are locked, so equal bytes that are being stored again either wait or have taken their row away.
  const loose = await transaction.$queryRaw<{ hash: string; removed: boolean }[]>`
    SELECT hash, removed FROM "LooseFile" WHERE hash = ANY(${hashes}) AND at <= now() ORDER BY hash FOR UPDATE`;
  const [copied, due] = partition(loose, ({ removed }) => removed).map((rows) => rows.map(({ hash }) => hash));
  await removeEverywhere(transaction, await unusedAmong(transaction, due));
  const copies = await unusedAmong(transaction, copied);
  await removeReadings(transaction, copies);
  for (const hash of copies) await removeHere(hash);
}

/** Work that was under way on a file may leave a copy of it just after it was removed. */
const OVERLAP_MILLISECONDS = 2 * 60_000;
/** A machine that was off for longer keeps its copies. */
const REMEMBERED_MILLISECONDS = 90 * 24 * 3_600_000;

/**
 * Returns a function that finishes the removals that a crash cut short, and drops this machine's copies of whatever
 * any machine has removed since it was last called.
 */
export function fileSweeper(): () => Promise<void> {
  let since = new Date(0);
  return async () => {
    const [{ time }] = await db().$queryRaw<
      { time: number }[]
    >`SELECT extract(epoch FROM now())::float8 * 1000 AS time`;
    const rows = await db().looseFile.findMany({
      where: { OR: [{ removed: false }, { removed: true, at: { gte: since } }], at: { lte: new Date(time) } },
    });
    const open = rows.filter(({ hash, removed }) => !removed || hasLocalCopy(hash) || isCached(hash, cacheDir()));
    await someAtATime(
      open.map(({ hash }) => hash),
      sweep,
    );
    await db().looseFile.deleteMany({ where: { removed: true, at: { lt: new Date(time - REMEMBERED_MILLISECONDS) } } });
    since = new Date(time - OVERLAP_MILLISECONDS);
  };
}
