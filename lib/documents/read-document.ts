import { range, sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { ReadSettings } from "@/lib/config/read-settings";
import { CACHE_BYTES_A_THREAD } from "@/lib/machine";
import type { OcrExtent, OcrExtents } from "./ocr-extent";
import { withDocument, withPage } from "./open-document";
import type { DocumentFile, Page } from "./page";
import { cacheFor, sharedCacheFor } from "./read-cache";
import { extentKey, keyOf, languageFor, readPage } from "./read-page";
import { refuseIfMostlyUnread } from "./unread";

export type ReadRequest = {
  file: DocumentFile;
  settings: ReadSettings;
  /** Without it nothing is kept on disk. */
  cacheDir?: string;
  /** For a caller that reads each document once: only documents that need OCR are worth keeping. */
  once?: boolean;
  /** All that OCR is to read. A page that needs more comes back marked `awaitsOcr`. */
  ocrOnly?: OcrExtents;
};

const awaitsOcr = (page: Page) => page.awaitsOcr !== undefined;

/** Every page, as far as it can be read without OCR. */
function skim({ file, settings, cacheDir, once }: ReadRequest): Promise<Page[]> {
  const readAll = () =>
    withDocument(file, async (document) => {
      const pages: Page[] = [];
      for (const number of range(1, document.pages + 1)) {
        pages.push(await withPage(document, number, (page) => readPage(page, number, settings)));
      }
      return pages;
    });
  return cacheFor(file, cacheDir)(`read-${keyOf(settings)}`, readAll, (pages) => !once || pages.some(awaitsOcr));
}

/**
 * In bytes. Nearly all of it is what the learners work out from a page, and keep for as long as it lives. That is far
 * more for forms and tables than for prose, and figures tell them apart.
 */
const HELD = { word: 1000, figure: 20_000, scan: 2_000_000 };

const bytesHeldFor = (page: Page) =>
  sumBy(page.lines.flat(), ({ text }) => (/\d/.test(text) ? HELD.figure : HELD.word)) +
  (awaitsOcr(page) ? HELD.scan : 1);

const skimsWithin = (bytes: number) =>
  new LRUCache<string, Page[], ReadRequest>({
    maxSize: Math.ceil(bytes),
    sizeCalculation: (pages) => sumBy(pages, bytesHeldFor),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => skim(context),
  });

const recentSkims = skimsWithin(CACHE_BYTES_A_THREAD);
/** A test document is kept by one thread only, and an edit reads it once, so test documents get far less room. */
const heldOutSkims = skimsWithin(CACHE_BYTES_A_THREAD / 8);

/** A skimmed page, and how much of it OCR is to read. */
type Wanted = { page: Page; extent: OcrExtent };

function recognizePages({ file, settings, cacheDir }: ReadRequest, wanted: Wanted[]): Promise<Page[]> {
  const cache = sharedCacheFor(file, cacheDir);
  return withDocument(file, async (document) => {
    const pages: Page[] = [];
    for (const { page, extent } of wanted) {
      const { number } = page;
      const read = () => withPage(document, number, (open) => readPage(open, number, settings, { cache, extent }));
      const kept = await cacheFor(file, cacheDir)(`page-${number}-${keyOf(settings)}${extentKey(extent)}`, read);
      // The language for a script may have been installed since.
      pages.push(languageFor(kept, settings) ? await read() : kept);
    }
    return pages;
  });
}

/** For a skimmed page, the same page once OCR has read it to some extent. */
const recognized = new WeakMap<Page, Map<OcrExtent, Promise<Page>>>();

function readingsOf(page: Page): Map<OcrExtent, Promise<Page>> {
  if (!recognized.has(page)) recognized.set(page, new Map());
  return recognized.get(page) as Map<OcrExtent, Promise<Page>>;
}

async function withOcr(request: ReadRequest, skimmed: Page[], ocrOnly?: OcrExtents): Promise<Page[]> {
  function extentOf(page: Page): OcrExtent {
    const asked = awaitsOcr(page) ? (ocrOnly ? (ocrOnly[page.number] ?? 0) : 1) : 0;
    // The other engines read whole pages.
    return request.settings.ocr === "paddle" || asked === 0 ? asked : 1;
  }
  const wanted = skimmed.map((page) => ({ page, extent: extentOf(page) })).filter(({ extent }) => extent !== 0);
  if (wanted.length === 0) return skimmed;
  const fresh = wanted.filter(({ page, extent }) => !readingsOf(page).has(extent));
  if (fresh.length > 0) {
    const reading = recognizePages(request, fresh).catch((error) => {
      for (const { page, extent } of fresh) readingsOf(page).delete(extent);
      throw error;
    });
    for (const [index, { page, extent }] of fresh.entries()) {
      const own = reading.then((pages) => pages[index]);
      readingsOf(page).set(extent, own);
    }
  }
  return Promise.all(skimmed.map((page) => recognized.get(page)?.get(extentOf(page)) ?? page));
}

/** A document's words, page by page. Pages that were read lately come back as the very same objects: never change them. */
export async function readDocument(request: ReadRequest): Promise<Page[]> {
  const { file, settings, cacheDir, once, ocrOnly } = request;
  const skimmed = await (once || !cacheDir
    ? skim(request)
    : (file.heldOut ? heldOutSkims : recentSkims).forceFetch(`${file.hash}-${keyOf(settings)}`, { context: request }));
  const asked = await withOcr(request, skimmed, ocrOnly);
  // Only the whole document shows whether too much of it is in a script that cannot be read.
  const pages = asked.some(({ unread }) => unread) ? await withOcr(request, skimmed) : asked;
  refuseIfMostlyUnread(pages);
  return pages;
}
