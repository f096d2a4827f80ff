import { hashValue } from "@/lib/hash";
import { foldText } from "@/lib/values/text";
import { boxAround, heightOf, overlapX, overlapY, padded, sourceOf } from "./geometry";
import { recognizePart } from "./ocr/recognize-page";
import { withDocument, withPage } from "./open-document";
import type { OpenPage } from "./open-page";
import type { Box, Page, Source, Word } from "./page";
import { cacheFor } from "./read-cache";
import { type ReadRequest, readDocument } from "./read-document";
import { keyOf } from "./read-page";

const touches = (a: Box, b: Box) => overlapX(a, b) > 0 && overlapY(a, b) > 0.5 * Math.min(heightOf(a), heightOf(b));

/** Letters and digits, with a mark wherever a point or a comma parts two digits. */
const spelling = (words: Word[]) =>
  foldText(
    words
      .map(({ text }) => text)
      .join("")
      .replace(/(?<=\d)[.,](?=\d)/g, "x"),
  );

/** In points, to each side. It takes in the end of a word that the text layer has cut short. */
const BESIDE = 16;

async function isReadAlike(open: OpenPage, page: Page, { box }: Source, { settings }: ReadRequest): Promise<boolean> {
  const layer = page.lines.flat();
  const own = layer.filter((word) => touches(sourceOf(page, [word]).box, box));
  if (own.length === 0) return false;
  const place = boxAround(own);
  const look = { box: padded(place, BESIDE / page.width, 0), zoom: 1, rotate: 0 };
  const seen = (await recognizePart(open, page, look, settings)).flat().filter((word) => touches(word, place));
  // OCR may join a caption to its value where the layer does not.
  const claimed = layer.filter((word) => own.includes(word) || seen.some((other) => touches(word, other)));
  return spelling(seen) === spelling(own) || spelling(seen) === spelling(claimed);
}

/** Has OCR read a few places on pages with a rough text layer, and says of each whether it reads something else there. */
export function placesMisread(request: ReadRequest & { places: Source[] }): Promise<boolean[]> {
  const { file, settings, cacheDir, places } = request;
  return cacheFor(file, cacheDir)(`checked-${hashValue(places).slice(0, 16)}-${keyOf(settings)}`, async () => {
    const pages = await readDocument({ ...request, ocrOnly: {} });
    return withDocument(file, async (document) => {
      const misread = new Set<Source>();
      for (const number of new Set(places.map(({ page }) => page))) {
        await withPage(document, number, async (open) => {
          for (const place of places.filter(({ page }) => page === number)) {
            if (!(await isReadAlike(open, pages[number - 1], place, request))) misread.add(place);
          }
        });
      }
      return places.map((place) => misread.has(place));
    });
  });
}
