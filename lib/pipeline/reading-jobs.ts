import type { ReadSettings } from "@/lib/config/read-settings";
import { placesMisread } from "@/lib/documents/check-text-layer";
import { inspectDocument } from "@/lib/documents/inspect-document";
import type { OcrExtents } from "@/lib/documents/ocr-extent";
import type { DocumentFile, Page, Source } from "@/lib/documents/page";
import { readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { unreadNotice } from "@/lib/documents/unread";
import { job } from "@/lib/job";
import { type Fingerprint, fingerprintOf, groupLayouts } from "@/lib/labels/layouts";
import type { Part } from "./part";

/** The input of a job on a part's pages. */
export type OnPart<Rest> = Rest & { part: Part; read: ReadSettings };

export const pageReader =
  (cacheDir: string, once?: boolean) =>
  async ({ file, pages, ocrOnly }: Part, settings: ReadSettings, final = once): Promise<Page[]> => {
    const all = await readDocument({ file, settings, cacheDir, once: final, ocrOnly });
    return pages ? all.filter((page) => pages.includes(page.number)) : all;
  };
export type PageReader = ReturnType<typeof pageReader>;

export const withPages = <Example extends Part>(pagesOf: PageReader, examples: Example[], settings: ReadSettings) =>
  Promise.all(
    examples.map(
      async (example): Promise<Omit<Example, "pages"> & { pages: Page[] }> => ({
        ...example,
        pages: await pagesOf(example, settings),
      }),
    ),
  );

export function fingerprintOfPages(pages: Page[]): Fingerprint {
  const { text, sketch } = fingerprintOf(pages.map((page) => page.lines.flat().map((word) => word.text)));
  // Two documents may differ only on a page that was not read.
  return { text: pages.some((page) => page.awaitsOcr) ? null : text, sketch };
}

export type Outline = {
  pages: number;
  unread?: string;
  awaiting: Pick<Page, "number" | "awaitsOcr" | "ocrDepth">[];
  milliseconds: number;
};

export const outlineOf = (pages: Page[]): Outline => ({
  pages: pages.length,
  unread: unreadNotice(pages),
  awaiting: pages.flatMap(({ number, awaitsOcr, ocrDepth }) => (awaitsOcr ? [{ number, awaitsOcr, ocrDepth }] : [])),
  milliseconds: pages.reduce((sum, page) => sum + page.milliseconds, 0),
});

export function readingJobs(pagesOf: PageReader, cacheDir: string) {
  const reading =
    <Result>(work: (pages: Page[]) => Result) =>
    async (input: { file: DocumentFile; settings: ReadSettings; ocrOnly?: OcrExtents }) =>
      work(await pagesOf(input, input.settings));
  return {
    inspect: inspectDocument,
    render: renderPage,
    read: reading((pages) => pages),
    pageTurns: reading((pages) => pages.map(({ turn }) => (Math.round(turn / 90) * 90) % 360)),
    /** Reads a document into the cache, and says only how that went. */
    outline: job({ remember: 100_000 }, reading(outlineOf)),
    placesMisread: job(
      { remember: 10_000 },
      (input: { file: DocumentFile; settings: ReadSettings; places: Source[] }) =>
        placesMisread({ ...input, cacheDir, once: true }),
    ),
    fingerprint: reading(fingerprintOfPages),
    groupLayouts: async (sketches: number[][]) => groupLayouts(sketches),
  };
}
