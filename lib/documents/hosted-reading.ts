import { range } from "es-toolkit";
import type { ReadSettings } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { scaleBox } from "./geometry";
import { ocrNeeded } from "./ocr-needed";
import { withDocument, withPage } from "./open-document";
import type { RawPage } from "./open-page";
import type { DocumentFile, Word } from "./page";
import { type Cache, cacheFor, sharedCacheFor } from "./read-cache";

/* The threads that read hold no keys and no budget. So Textract is called before them, and leaves its words in the cache. */

/** What a service read on a picture of a page. Boxes are fractions of the picture, and `turn` is as in `Reading`. */
export type HostedPage = { words: Word[]; turn: number; milliseconds: number };

const keyOf = (page: number) => `textract-${page}`;

export const hostedReading = (page: number, cache: Cache): Promise<RawPage & { milliseconds: number }> =>
  cache(keyOf(page), () => {
    throw new DocTuneError("unavailable", `Textract has not read page ${page} yet. It does when the config is run.`);
  });

export function hostedJobs(cacheDir: string) {
  const pagesForOcr = (file: DocumentFile, settings: ReadSettings) =>
    withDocument(file, async (document) => {
      const pages: number[] = [];
      for (const number of range(1, document.pages + 1)) {
        const needed = await withPage(document, number, (page) => ocrNeeded(page, page.textLayer(), settings));
        if (needed !== "none") pages.push(number);
      }
      return pages;
    });

  return {
    /** The pages that these settings have Textract read, and whether it has. */
    async hostedPages({ file, settings }: { file: DocumentFile; settings: ReadSettings }) {
      const pages = await cacheFor(file, cacheDir)(`for-ocr-${settings.reread}`, () => pagesForOcr(file, settings));
      const cache = sharedCacheFor(file, cacheDir);
      const isRead = (page: number) => hostedReading(page, cache).then(Boolean, () => false);
      return Promise.all(pages.map(async (page) => ({ page, isRead: await isRead(page) })));
    },

    async keepHostedPage({ file, page, read }: { file: DocumentFile; page: number; read: HostedPage }) {
      const { width, height } = await withDocument(file, (document) =>
        withPage(document, page, async ({ width, height }) => ({ width, height })),
      );
      const words = read.words.map((word) => ({ ...word, ...scaleBox(word, width, height) }));
      await sharedCacheFor(file, cacheDir)(keyOf(page), async () => ({ ...read, words, scanned: true }));
    },
  };
}
