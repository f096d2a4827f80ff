import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import pLimit from "p-limit";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { Fingerprint } from "@/lib/labels/layouts";
import { THREADS } from "@/lib/pipeline/thread-pool";
import { compute } from "@/lib/server/compute";
import { putFile } from "@/lib/server/storage";
import type { ImportReport, IncomingFile } from "./import-report";
import { checkSize } from "./limits";

export type ReadDocument = IncomingFile & { hash: string; pages: number; fingerprint: Fingerprint | null };

/**
 * Stores and reads each file, leaving out those that cannot be read. Scans are read only when `needsLayouts`: that
 * is slow, and otherwise can wait until after the import. Every stored hash is added to `stored`, good or bad.
 */
export async function readDocuments(
  files: IncomingFile[],
  { needsLayouts, stored, report }: { needsLayouts: boolean; stored: string[]; report: ImportReport },
): Promise<ReadDocument[]> {
  const settings = readSettingsSchema.parse(needsLayouts ? {} : { ocr: "none" });

  async function read({ name, path }: IncomingFile): Promise<ReadDocument> {
    checkSize(name, (await stat(path)).size);
    const { hash, path: storedPath } = await putFile(createReadStream(path));
    stored.push(hash);
    const file = { hash, path: storedPath };
    const { pages } = await compute().inspect(file);
    const fingerprint = await compute().fingerprint({ file, settings });
    await report.tell(name, "imported");
    return { name, path, hash, pages, fingerprint: needsLayouts || fingerprint.text ? fingerprint : null };
  }

  const results = await pLimit(THREADS + 1).map(files, (file) => report.attempt(file.name, () => read(file)));
  return results.filter((result) => result !== undefined);
}
