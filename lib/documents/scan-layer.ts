import { sumBy } from "es-toolkit";
import { boxAround, heightOf, padded, widthOf } from "./geometry";
import type { Box } from "./page";
import { type Fragment, stretchesOf, type TextPage } from "./pdf-fragments";
import type { Ground } from "./pdf-grounds";
import { hasOutlinedText, pictureShare } from "./pdf-objects";
import { blankAmong } from "./pdf-proofs";

/** Shares of a page. A smaller picture is a logo. Only a whole scan is laid over its text, rather than under it. */
const [SMALLEST_SCAN, WHOLE_SCAN] = [0.05, 0.5];

export const letterCount = (fragments: Fragment[]): number => sumBy(fragments, ({ text }) => text.length);

const isPicture = ({ object }: Ground) => object.kind === "picture";

/** Of a page's text that is not seen, that which spells out a scan: OCR programs hide it over or under the picture. */
export function scanLayerOf(
  page: TextPage,
  { all, unpainted, covered }: Record<"all" | "unpainted" | "covered", Fragment[]>,
  groundsAt: (box: Box) => Ground[],
): Fragment[] {
  if (unpainted.length + covered.length === 0) return [];
  const share = pictureShare(page.objects, page);
  const isMost = (some: Fragment[]) => letterCount(some) > letterCount(all) / 2;
  const onPictures = (some: Fragment[]) => some.filter(({ box }) => groundsAt(box).some(isPicture));
  if (isMost(unpainted) && hasOutlinedText(page.pdfium, page.objects)) return unpainted;
  if (share < SMALLEST_SCAN && !isMost(unpainted)) return [];
  const layer = onPictures(share > WHOLE_SCAN && isMost(covered) ? [...unpainted, ...covered] : unpainted);
  // Among text that is typed on a picture, a little unseen text is no layer of that picture.
  if (letterCount(layer) <= letterCount(onPictures(all)) / 2) return [];

  const isTypedOn = letterCount(layer) < 0.9 * letterCount(all);
  const mayBeBlank = (box: Box) => {
    const [top, ...below] = groundsAt(box);
    return isTypedOn || top?.colour || (below.some(isPicture) && heightOf(top.box) < 4 * heightOf(box));
  };
  const words = stretchesOf(layer, (_, next) => next.after === "nothing").map((fragments) => {
    const box = boxAround(fragments.map(({ box }) => box));
    return { fragments, box, core: padded(box, -0.15 * widthOf(box), -0.25 * heightOf(box)) };
  });
  const blank = blankAmong(
    page,
    words.filter(({ box }) => mayBeBlank(box)).map(({ core }) => core),
  );
  return words.flatMap(({ fragments, core }) => (blank.has(core) ? [] : fragments));
}
