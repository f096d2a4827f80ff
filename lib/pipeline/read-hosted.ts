import { Mutex } from "es-toolkit";
import pLimit from "p-limit";
import { type ReadSettings, TEXTRACT } from "@/lib/config/read-settings";
import type { DocumentFile } from "@/lib/documents/page";
import { readerOf } from "@/lib/providers/textract";
import type { Environment } from "./environment";

const DPI = 200;
const PAGES_AT_ONCE = 4;

/** By a document's hash. The folds of a measurement ask for the same one at once, and only the first should pay. */
const turns = new Map<string, { mutex: Mutex; waiting: number }>();

async function inTurn<Result>(hash: string, work: () => Promise<Result>): Promise<Result> {
  const turn = turns.get(hash) ?? { mutex: new Mutex(), waiting: 0 };
  turns.set(hash, turn);
  turn.waiting++;
  await turn.mutex.acquire();
  return work().finally(() => {
    turn.mutex.release();
    if (--turn.waiting === 0) turns.delete(hash);
  });
}

/** Has Textract read the pages that the settings give it, unless it has. Returns how many those are, in all. */
export async function readHosted(
  file: DocumentFile,
  settings: ReadSettings,
  environment: Environment,
): Promise<number> {
  if (settings.ocr !== TEXTRACT) return 0;
  const { compute, models } = environment;
  async function readPage(page: number) {
    const reader = readerOf(models);
    const read = await reader.read({ type: "image", ...(await compute.render({ file, page, dpi: DPI })) });
    await compute.keepHostedPage({ file, page, read });
  }
  return inTurn(file.hash, async () => {
    const pages = await compute.hostedPages({ file, settings });
    const limit = pLimit(PAGES_AT_ONCE);
    let failure: unknown;
    // After a failure no page is begun, and those under way are kept, since they are paid for.
    await limit.map(pages, async ({ page, isRead }) => {
      if (isRead || failure) return;
      await readPage(page).catch((error) => {
        failure ??= error;
      });
    });
    if (failure) throw failure;
    return pages.length;
  });
}

/** The same, and what those pages add to the config's cost: in full, even if they were read before. */
export async function costOfReading(
  file: DocumentFile,
  settings: ReadSettings,
  environment: Environment,
): Promise<number> {
  if (settings.ocr !== TEXTRACT) return 0;
  return readerOf(environment.models).pricePerPage * (await readHosted(file, settings, environment));
}
