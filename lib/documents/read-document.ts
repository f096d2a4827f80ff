import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { ReadSettings } from "@/lib/config/read-settings";
import { hashValue } from "@/lib/hash";
import { arrangePage, type Reading } from "./arrange-page";
import { scaleBox } from "./geometry";
import { type OpenPage, withDocument, withPage } from "./open-document";
import type { DocumentFile, Page } from "./page";
import { type Cache, cacheFor } from "./read-cache";
import { drawView } from "./render-page";
import { readWithTesseract } from "./tesseract";

export type ReadRequest = {
  file: DocumentFile;
  settings: ReadSettings;
  /** Without it nothing is kept on disk. */
  cacheDir?: string;
};

/** A scan with a stamp or a page number typed over it has a text layer, but not of what it shows. */
const FEW_WORDS = 20;

const needsOcr = (page: OpenPage, { words }: Reading) =>
  words.length === 0 || (words.length < FEW_WORDS && page.pictureShare() > 0.3);

async function recognize(page: OpenPage): Promise<Reading> {
  const raster = await drawView(page, { dpi: page.ownScale ? Math.min(300, 72 * page.ownScale) : 200 });
  const scale = page.width / raster.width;
  const words = (await readWithTesseract(raster)).map((word) => ({ ...word, ...scaleBox(word, scale, scale) }));
  return { words, turn: 0, scanned: true };
}

async function readPage(page: OpenPage, number: number, settings: ReadSettings, cache: Cache): Promise<Page> {
  const layer = page.textLayer();
  if (settings.ocr === "none" || !needsOcr(page, layer)) return arrangePage(number, page, layer, "text-layer");
  return arrangePage(number, page, await cache(`ocr-${number}-${settings.ocr}`, () => recognize(page)), "ocr");
}

function readPages({ file, settings, cacheDir }: ReadRequest): Promise<Page[]> {
  const cache = cacheFor(file, cacheDir);
  return cache(`pages-${hashValue(settings)}`, () =>
    withDocument(file, async (document) => {
      const pages: Page[] = [];
      for (let number = 1; number <= document.pages; number++) {
        pages.push(await withPage(document, number, (page) => readPage(page, number, settings, cache)));
      }
      return pages;
    }),
  );
}

const WORDS_IN_MEMORY = 400_000;

const recent = new LRUCache<string, Page[], ReadRequest>({
  maxSize: WORDS_IN_MEMORY,
  sizeCalculation: (pages) => sumBy(pages, (page) => 1 + sumBy(page.lines, (line) => line.length)),
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => readPages(context),
});

/** A document's words, page by page. A document read lately comes back as the very same objects: never change them. */
export function readDocument(request: ReadRequest): Promise<Page[]> {
  // A caller that keeps nothing on disk reads each document once, and would only fill the memory.
  if (!request.cacheDir) return readPages(request);
  return recent.forceFetch(`${request.file.hash}-${hashValue(request.settings)}`, { context: request });
}
