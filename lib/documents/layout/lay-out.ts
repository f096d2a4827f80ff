import { sourceOf } from "@/lib/documents/geometry";
import { recognizePart } from "@/lib/documents/ocr/recognize-page";
import { surenessOf } from "@/lib/documents/ocr/refine";
import { withDocument, withPage } from "@/lib/documents/open-document";
import type { Box, Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { sharedCacheFor } from "@/lib/documents/read-cache";
import { type ReadRequest, readDocument } from "@/lib/documents/read-document";
import { readPage } from "@/lib/documents/read-page";
import type { PageLayout, Region } from "@/lib/documents/region";
import { unreadNotice } from "@/lib/documents/unread";
import { withFigures } from "./figures";
import { markdownOf } from "./markdown";
import { regionsOf } from "./regions";

/** Whoever reads a page's regions, a person or a model, is told there what is missing from them. */
function noticeOf(page: Page): Region[] {
  const watermark = page.watermarks && `Watermark: ${page.watermarks.join(", ")}`;
  const text = [unreadNotice([page]), watermark].filter(Boolean).join(" ");
  return text ? [{ type: "margin", text: `[${text}]`, confidence: 1, box: { x0: 0, y0: 0, x1: 1, y1: 0.01 } }] : [];
}

function layoutOf(page: Page, regions: Region[]): PageLayout {
  const { number, readBy, turn } = page;
  return {
    number,
    readBy,
    turn,
    ...(page.unread && { unread: page.unread }),
    regions: [...noticeOf(page), ...regions].map((region) => ({ ...region, box: sourceOf(page, [region.box]).box })),
  };
}

/** The text of every page as regions. No page is drawn, so there are no figures. */
export const layOutDocument = async (request: ReadRequest): Promise<PageLayout[]> =>
  (await readDocument(request)).map((page) => layoutOf(page, regionsOf(page)));

export const readMarkdown = async (request: ReadRequest): Promise<string> => markdownOf(await layOutDocument(request));

/** Some pages as regions, figures included. No other page is read. */
export function layOutPages({
  file,
  settings,
  cacheDir,
  pages,
}: ReadRequest & { pages: number[] }): Promise<PageLayout[]> {
  return withDocument(file, async (document) => {
    const layouts: PageLayout[] = [];
    for (const number of pages) {
      await withPage(document, number, async (open) => {
        const page = await readPage(open, number, settings, { cache: sharedCacheFor(file, cacheDir), extent: 1 });
        layouts.push(layoutOf(page, await withFigures(open, page, regionsOf(page))));
      });
    }
    return layouts;
  });
}

/** OCR of one part of a page as it is drawn, looked at closer and turned clockwise by `rotate` degrees. */
export function readPart(job: ReadRequest & { page: number; box: Box; zoom: number; rotate: number }) {
  return withDocument(job.file, (document) =>
    withPage(document, job.page, async (open) => {
      const lines = await recognizePart(
        open,
        { width: open.width, height: open.height, number: job.page, turn: 0 },
        job,
        job.settings,
      );
      return { text: lines.map(lineText).join("\n"), confidence: Math.round(100 * surenessOf(lines.flat())) / 100 };
    }),
  );
}
