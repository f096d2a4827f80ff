import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { DocumentFile } from "./page";

/** Part of the key of every kept reading. Raise it whenever the same file and settings come to be read differently. */
export const READER_VERSION = 9;

export type Cache = <T>(key: string, compute: () => Promise<T>) => Promise<T>;

/** Where the OCR of stored files is kept for all of a server's processes, on whatever machine. Values are JSON. */
export type SharedReadings = (request: { hash: string; key: string; value?: string }) => Promise<string | undefined>;

let sharedReadings: SharedReadings | undefined;

export function shareReadingsThrough(shared: SharedReadings): void {
  sharedReadings = shared;
}

/** Takes what another process has worked out, or else works it out and leaves it for the others. */
async function sharedOnce<T>({ hash, stored }: DocumentFile, name: string, compute: () => Promise<T>): Promise<T> {
  if (!stored || !sharedReadings) return compute();
  const key = `${name}.v${READER_VERSION}`;
  const kept = await sharedReadings({ hash, key });
  if (kept !== undefined) return JSON.parse(kept);
  const value = await compute();
  await sharedReadings({ hash, key, value: JSON.stringify(value) });
  return value;
}

export const cacheFolderOf = (cacheDir: string, hash: string) => join(cacheDir, hash.slice(0, 2), hash);

/** Keeps what is computed from one document as JSON files in a folder of its own. */
export function cacheFor(file: DocumentFile, cacheDir: string | undefined) {
  return async <T>(key: string, compute: () => Promise<T>, isWorthKeeping?: (value: T) => boolean): Promise<T> => {
    if (!cacheDir) return compute();
    const folder = cacheFolderOf(cacheDir, file.hash);
    const path = join(folder, `${key}.v${READER_VERSION}.json`);
    const kept = await readFile(path, "utf8")
      .then(JSON.parse)
      .catch(() => undefined);
    if (kept !== undefined) return kept;
    const value = await compute();
    if (isWorthKeeping?.(value) === false) return value;
    // The document was deleted while it was being read.
    if (!existsSync(file.path)) return value;
    const draft = `${path}.${randomUUID()}`;
    // On a full disk the reading is still good, and is only not kept.
    await mkdir(folder, { recursive: true })
      .then(() => writeFile(draft, JSON.stringify(value)))
      .then(() => rename(draft, path))
      .catch(() => rm(draft, { force: true }));
    return value;
  };
}

export const isCached = (hash: string, cacheDir: string): boolean => existsSync(cacheFolderOf(cacheDir, hash));

/** For OCR, which costs far more than asking the database. */
export function sharedCacheFor(file: DocumentFile, cacheDir: string | undefined): Cache {
  const onDisk = cacheFor(file, cacheDir);
  return (key, compute) => onDisk(key, () => sharedOnce(file, key, compute));
}

/** Removes everything kept on disk about a document. */
export function removeCachedDocument({ hash, cacheDir }: { hash: string; cacheDir: string }): Promise<void> {
  return rm(cacheFolderOf(cacheDir, hash), { recursive: true, force: true });
}
