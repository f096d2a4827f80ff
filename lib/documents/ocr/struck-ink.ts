import { heightOf, middleX, middleY, widthOf } from "@/lib/documents/geometry";
import type { Word } from "@/lib/documents/page";
import type { Grey } from "@/lib/documents/raster";

/** A straight line through the point `x`, `y`. */
type Stroke = { x: number; y: number; slope: number };
type IsInk = (x: number, y: number) => boolean;

/** All in heights of the word. How far from its middle a stroke may pass, and how much it may rise over the word. */
const [MOST_OFFSET, MOST_RISE] = [0.2, 0.6];
/** How far above and below a stroke the letters are looked for. */
const BESIDE = 0.17;
/** A line that runs on further past the words at both of its ends is part of a table or a form. */
const OVERHANG = 2.5;
/** The share of a word's width that a stroke covers, and between which shares letters do. */
const [UNBROKEN, SPARSEST_LETTERS, DENSEST_LETTERS] = [0.98, 0.12, 0.65];

/** Whether a pixel is nearer to the darkest shade in a word's box than to the lightest. */
function inkAround({ data, width, height }: Grey, word: Word): IsInk {
  let [dark, light] = [255, 0];
  for (let y = Math.max(0, word.y0 | 0); y < Math.min(height, word.y1); y++) {
    for (let x = Math.max(0, word.x0 | 0); x < Math.min(width, word.x1); x++) {
      dark = Math.min(dark, data[y * width + x]);
      light = Math.max(light, data[y * width + x]);
    }
  }
  const threshold = 0.4 * dark + 0.6 * light;
  return (x, y) => x >= 0 && x < width && data[(y | 0) * width + (x | 0)] < threshold;
}

const heightAt = (stroke: Stroke, x: number) => stroke.y + stroke.slope * (x - stroke.x);

/** The share of a word's width along which a stroke lies on ink. Gives 0 as soon as it cannot reach `least`. */
function coverage(isInk: IsInk, word: Word, stroke: Stroke, least = 0): number {
  let bare = 0;
  for (let x = word.x0 + 1; x < word.x1 - 1; x++) {
    if (!isInk(x, heightAt(stroke, x)) && ++bare > (1 - least) * widthOf(word)) return 0;
  }
  return 1 - bare / (widthOf(word) - 2);
}

/** An unbroken line of ink through the middle of a word, with the gaps of letters above it and below it. */
function strokeThrough(isInk: IsInk, word: Word): Stroke | undefined {
  const height = heightOf(word);
  const hasLetters = (stroke: Stroke, offset: number) => {
    const share = coverage(isInk, word, { ...stroke, y: stroke.y + offset });
    return share > SPARSEST_LETTERS && share < DENSEST_LETTERS;
  };
  for (let offset = -MOST_OFFSET * height; offset <= MOST_OFFSET * height; offset++) {
    for (let rise = -Math.floor(MOST_RISE * height); rise <= MOST_RISE * height; rise++) {
      const stroke = { x: middleX(word), y: middleY(word) + offset, slope: rise / widthOf(word) };
      if (coverage(isInk, word, stroke, UNBROKEN) === 0) continue;
      if (hasLetters(stroke, -BESIDE * height) && hasLetters(stroke, BESIDE * height)) return stroke;
    }
  }
  return undefined;
}

/** Follows a stroke to the left (-1) or the right (1), as it bends, and gives the point where it ends. */
function endOf(isInk: IsInk, stroke: Stroke, way: number): { x: number; y: number } {
  let { x, y } = stroke;
  for (;;) {
    const [nextX, nextY] = [x + way, y + way * stroke.slope];
    const shift = [0, -1, 1].find((by) => isInk(nextX, nextY + by));
    if (shift === undefined) return { x, y };
    [x, y] = [nextX, nextY + shift];
  }
}

/** Marks the words that a stroke runs through. They stand upright, with boxes in pixels of the picture. */
export function withStruckMarked(grey: Grey, words: Word[]): Word[] {
  function isStruck(word: Word): boolean {
    // A short word is too easily crossed by the strokes of its own letters, as are Chinese characters.
    if (!/([\p{Lu}\p{Ll}\d].*){3}/u.test(word.text) || widthOf(word) < 1.2 * heightOf(word)) return false;
    const isInk = inkAround(grey, word);
    const stroke = strokeThrough(isInk, word);
    if (!stroke) return false;
    const reach = OVERHANG * heightOf(word);
    return [-1, 1]
      .map((way) => endOf(isInk, stroke, way))
      .some(({ x, y }) =>
        words.some(
          (other) => x > other.x0 - reach && x < other.x1 + reach && Math.abs(y - middleY(other)) < heightOf(word),
        ),
      );
  }
  return words.map((word) => (isStruck(word) ? { ...word, struck: true } : word));
}
