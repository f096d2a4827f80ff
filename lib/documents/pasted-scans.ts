import { boxOfPixels, fillBoxes, forEachBlob } from "./blobs";
import { areaOf, boxAround, heightOf, overlapX, overlapY, padded, scaleBox, toFractions, widthOf } from "./geometry";
import type { OpenPage } from "./open-page";
import type { Box, Word } from "./page";
import { greyOf, inkOf } from "./raster";

/** Shares of the page. A picture in its head or foot is a logo or a letterhead, unless it is large. */
const [SMALL, LARGE, MARGIN] = [0.004, 0.12, 0.2];
/** Pixels to a point, at which small print still falls apart into letters or short runs of them. */
const SCALE = 1.5;
const MOST_PIXELS = 3e6;
/** The words of a logo have fewer letters than the first. Those of stationery that is typed on have fewer than the second. */
const [FEWEST_LETTERS, FEWEST_ON_STATIONERY] = [18, 150];

/** Some scanners cut a page into strips. */
function joinStrips(pictures: Box[]): Box[] {
  const whole: Box[] = [];
  for (const picture of pictures) {
    const last = whole.at(-1);
    if (last && overlapX(last, picture) > -1 && overlapY(last, picture) > -1)
      whole[whole.length - 1] = boxAround([last, picture]);
    else whole.push(picture);
  }
  return whole;
}

const standsBeside = (a: Box, b: Box) =>
  overlapY(a, b) > 0.6 * Math.max(heightOf(a), heightOf(b)) && overlapX(a, b) > -heightOf(a);

/** Whether a picture, in fractions of the page, has rows of letter-sized marks on a plain ground, apart from typed words. */
async function showsWriting(page: OpenPage, picture: Box, typed: Word[]): Promise<boolean> {
  const { x0, y0, x1, y1 } = scaleBox(picture, page.width, page.height);
  const size = { width: x1 - x0, height: y1 - y0 };
  const grey = greyOf(await page.draw(Math.min(SCALE, Math.sqrt(MOST_PIXELS / (size.width * size.height))), picture));
  const ink = inkOf(grey);
  const over = typed
    .map((word) =>
      toFractions(padded({ x0: word.x0 - x0, y0: word.y0 - y0, x1: word.x1 - x0, y1: word.y1 - y0 }, 1, 1), size),
    )
    .filter((box) => areaOf(box) > 0);
  fillBoxes(ink, grey, over, 0);
  const marks: Box[] = [];
  let inked = 0;
  forEachBlob(ink, grey, (pixels) => {
    inked += pixels.length;
    const box = boxOfPixels(pixels, grey);
    if (heightOf(box) >= 4 && heightOf(box) <= 30 && widthOf(box) < 6 * heightOf(box)) marks.push(box);
  });
  // Blobs come top to bottom, so those of one row are near each other in the list.
  const letters = marks.filter((mark, index) =>
    marks.slice(index + 1, index + 150).some((other) => standsBeside(mark, other)),
  );
  const isPhoto = inked > 0.3 * ink.length || letters.length < 0.4 * marks.length;
  return !isPhoto && letters.length >= (over.length > 10 ? FEWEST_ON_STATIONERY : FEWEST_LETTERS);
}

/** Whether a typed page has a picture of writing, such as a scan or a screenshot. Logos are not even looked at. */
export async function hasPastedScan(page: OpenPage, typed: Word[]): Promise<boolean> {
  for (const picture of joinStrips(page.pictures?.() ?? []).map((box) => toFractions(box, page))) {
    const isInBody = picture.y1 > MARGIN && picture.y0 < 1 - MARGIN;
    if (areaOf(picture) > (isInBody ? SMALL : LARGE) && (await showsWriting(page, picture, typed))) return true;
  }
  return false;
}
