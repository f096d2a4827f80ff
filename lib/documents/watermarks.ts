import { areaOf, boxAround, heightOf, padded, sharedArea } from "./geometry";
import type { Fragment } from "./pdf-fragments";
import { contrastOf, WHITE } from "./pdf-objects";

/** In heights of the page's usual type. */
const [LARGER, LARGE, HUGE] = [1.8, 2.5, 4];
/** Of 255. */
const FAINT = 110;

function isWatermark(word: Fragment[], usualHeight: number, words: Fragment[][]): boolean {
  const { object, oblique, level } = word[0];
  const size = heightOf(level) / usualHeight;
  if (!oblique && size < LARGE) return false;
  const paint = object.fill ?? object.stroke;
  const contrast = paint ? contrastOf(paint, WHITE) : 0;
  // White text stands on a dark ground, and is not faint there.
  const isFaint = contrast > 0 && contrast < FAINT;
  if (oblique) return isFaint || size > LARGER;
  // A large figure may be the very value that is looked for, and a large letter begins a chapter.
  if (!/^\D{3,}$/.test(word.map(({ text }) => text).join(""))) return false;
  if (isFaint && size > HUGE) return true;
  const box = boxAround(word.map(({ box }) => box));
  const core = padded(box, 0, -0.3 * heightOf(box));
  return words.some(
    ([other]) => heightOf(other.level) < heightOf(level) / 2 && sharedArea(core, other.box) > 0.5 * areaOf(other.box),
  );
}

/** The words that are stamped across a page: aslant, or large and either faint or over other words. */
export function watermarksAmong(words: Fragment[][]): Set<Fragment[]> {
  const heights = new Float32Array(words.map((word) => heightOf(word[0].level))).sort();
  const usualHeight = heights[heights.length >> 1];
  const stamps = new Set(words.filter((word) => isWatermark(word, usualHeight, words)).map(([{ object }]) => object));
  return new Set(words.filter((word) => stamps.has(word[0].object)));
}
