import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { memoize } from "es-toolkit";
import pLimit from "p-limit";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { checkSize } from "@/lib/exchange/import-limits";
import type { Fingerprint } from "@/lib/labels/layouts";
import { THREADS } from "@/lib/machine";
import { compute } from "@/lib/server/compute";
import { putFile } from "@/lib/server/storage";
import { crashCount, withCrashMark } from "./crash-marks";
import type { ImportReport, IncomingFile } from "./import-report";

export type ReadDocument = IncomingFile & { hash: string; pages: number; fingerprint: Fingerprint | null };

/**
 * Stores and reads each file, leaving out those that cannot be read. Scans are read only when `needsLayouts`: that
 * is slow, and otherwise can wait until after the import. Every stored hash is added to `stored`, good or bad.
 */
export async function readDocuments(
  files: IncomingFile[],
  options: { needsLayouts: boolean; areStaged: boolean; stored: string[]; report: ImportReport },
): Promise<ReadDocument[]> {
  const { needsLayouts, areStaged, stored, report } = options;
  const settings = readSettingsSchema.parse(needsLayouts ? {} : { ocr: "none" });

  async function read({ name, path }: IncomingFile): Promise<ReadDocument> {
    checkSize(name, (await stat(path)).size);
    const { hash, path: storedPath } = await putFile(createReadStream(path));
    stored.push(hash);
    const file = { hash, path: storedPath, stored: true as const };
    const { pages } = await compute().inspect(file);
    const fingerprint = await compute().fingerprint({ file, settings });
    await report.tell(name, "imported");
    return { name, path, hash, pages, fingerprint: needsLayouts || fingerprint.text ? fingerprint : null };
  }

  const attempt = memoize((file: IncomingFile) =>
    report.attempt(file.name, () => (areStaged ? withCrashMark(file.path, () => read(file)) : read(file))),
  );
  // Those that were in hand at a crash go first and alone, so that another crash is laid to the right one.
  for (const file of areStaged ? files : []) if (await crashCount(file.path)) await attempt(file);
  // Enough in hand that the threads do not wait while files are flushed to disk.
  const results = await pLimit(3 * THREADS).map(files, (file) => attempt(file));
  return results.filter((result) => result !== undefined);
}
