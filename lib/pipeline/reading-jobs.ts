import type { ReadSettings } from "@/lib/config/read-settings";
import { inspectDocument } from "@/lib/documents/inspect-document";
import type { DocumentFile, Page } from "@/lib/documents/page";
import { readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { unreadNotice } from "@/lib/documents/unread";
import { job } from "@/lib/job";
import { fingerprintOf, groupLayouts } from "@/lib/labels/layouts";
import type { Part } from "./part";

/** The input of a job on a part's pages. */
export type OnPart<Rest> = Rest & { part: Part; read: ReadSettings };

export const pageReader =
  (cacheDir: string, once?: boolean) =>
  async ({ file, pages }: Part, settings: ReadSettings, final = once): Promise<Page[]> => {
    const all = await readDocument({ file, settings, cacheDir, once: final });
    return pages ? all.filter((page) => pages.includes(page.number)) : all;
  };
export type PageReader = ReturnType<typeof pageReader>;

export const withPages = <Example extends Part>(pagesOf: PageReader, examples: Example[], settings: ReadSettings) =>
  Promise.all(examples.map(async (example) => ({ ...example, pages: await pagesOf(example, settings) })));

export const fingerprintOfPages = (pages: Page[]) =>
  fingerprintOf(pages.map((page) => page.lines.flat().map((word) => word.text)));

export const outlineOf = (pages: Page[]) => ({
  pages: pages.length,
  unread: unreadNotice(pages),
  ocrPages: pages.filter((page) => page.readBy === "ocr").length,
  milliseconds: pages.reduce((sum, page) => sum + page.milliseconds, 0),
});

export function readingJobs(pagesOf: PageReader) {
  const reading =
    <Result>(work: (pages: Page[]) => Result) =>
    async (input: { file: DocumentFile; settings: ReadSettings }) =>
      work(await pagesOf(input, input.settings));
  return {
    inspect: inspectDocument,
    render: renderPage,
    read: reading((pages) => pages),
    pageTurns: reading((pages) => pages.map(({ turn }) => (Math.round(turn / 90) * 90) % 360)),
    /** Reads a document into the cache, and says only how that went. */
    outline: job({ remember: 100_000 }, reading(outlineOf)),
    fingerprint: reading(fingerprintOfPages),
    groupLayouts: async (sketches: number[][]) => groupLayouts(sketches),
  };
}
