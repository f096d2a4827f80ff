import { heightOf, middleX, overlapX, overlapY, widthOf } from "./geometry";
import { RIGHT_TO_LEFT } from "./page-text";
import { type Fragment, type Letter, lettersOf, stretchesOf, type TextPage } from "./pdf-fragments";
import { isPainted } from "./pdf-objects";

/** Bold type is sometimes made by drawing each letter twice. The two letters of a ligature share one box exactly. */
const repeats = (last: Fragment, next: Fragment) =>
  last.text === next.text &&
  (last.object !== next.object || last.level.x0 !== next.level.x0) &&
  overlapX(last.level, next.level) > 0.7 * widthOf(last.level) &&
  overlapY(last.level, next.level) > 0.8 * heightOf(last.level) &&
  !next.oblique;

const withoutDoubleStrokes = (fragments: Fragment[]) =>
  fragments.filter((fragment, index) => index === 0 || !repeats(fragments[index - 1], fragment));

/** Accents as characters of their own, each with the combining mark that it stands for. */
const ACCENTS = new Map(
  Object.entries({
    "`": "\u0300",
    "´": "\u0301",
    "^": "\u0302",
    ˆ: "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    ˇ: "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
  }),
);

const bears = ({ text, level, turn }: Letter, accent: Letter) =>
  turn === accent.turn &&
  middleX(accent.level) > level.x0 + 0.1 * widthOf(level) &&
  middleX(accent.level) < level.x1 - 0.1 * widthOf(level) &&
  overlapY(level, accent.level) > 0.5 * Math.min(heightOf(level), heightOf(accent.level)) &&
  /\p{L}/u.test(text) &&
  !ACCENTS.has(text) &&
  isPainted(accent.object);

/** In letters. PDFium sorts the text of a line by its place, so an accent comes near its letter or near that word. */
const REACH = 80;

/** Puts on its letter each accent that was drawn apart from it, as TeX does. */
function withAccentsJoined(letters: Letter[]): Letter[] {
  const joined = new Set<Letter>();
  letters.forEach((accent, index) => {
    const mark = ACCENTS.get(accent.text);
    if (!mark) return;
    const bearer = letters.slice(Math.max(0, index - REACH), index + REACH).find((letter) => bears(letter, accent));
    if (!bearer) return;
    bearer.text = bearer.text.replace("ı", "i") + mark;
    joined.add(accent);
    // What PDFium guessed around the accent is no break. The gap that is left decides.
    const next = letters[index + 1];
    if (next && next.after !== "space") next.after = accent.after === "space" ? "space" : "nothing";
  });
  return joined.size > 0 ? letters.filter((letter) => !joined.has(letter)) : letters;
}

const isRightToLeft = ({ text }: Letter) => text >= "\u0590" && RIGHT_TO_LEFT.test(text);

/** In line heights. */
const NARROWEST_SPACE = 0.12;

/** On a Hebrew or Arabic page PDFium reverses the parts of an address or a number. This puts them back as they lie. */
function withLatinInOrder(letters: Letter[]): Letter[] {
  if (!letters.some(isRightToLeft)) return letters;
  const stretches = stretchesOf(
    letters,
    (last, next) =>
      !isRightToLeft(last) && !isRightToLeft(next) && overlapY(last.level, next.level) > 0.5 * heightOf(next.level),
  );
  return stretches.flatMap((stretch) => {
    const sorted = stretch.toSorted((a, b) => a.level.x0 - b.level.x0);
    if (sorted.every((letter, index) => letter === stretch[index])) return stretch;
    return sorted.map((letter, index): Letter => {
      if (index === 0) return { ...letter, after: stretch[0].after };
      const gap = letter.level.x0 - sorted[index - 1].level.x1;
      return { ...letter, after: gap > NARROWEST_SPACE * heightOf(letter.level) ? "space" : "nothing" };
    });
  });
}

const NEEDS_MENDING = new RegExp(`[${[...ACCENTS.keys()].join("")}]|${RIGHT_TO_LEFT.source}`);

/** Undoes the tricks by which some programs draw bold type and accents, and PDFium's own disorder. */
export function mended(page: TextPage, fragments: Fragment[]): Fragment[] {
  const restrikes = ({ text, level }: Fragment, last?: Fragment) =>
    last &&
    last.text !== text &&
    last.text.endsWith(text[0]) &&
    level.x0 > last.level.x0 &&
    last.level.x1 - level.x0 > 0.15 * heightOf(level) &&
    overlapY(last.level, level) > 0.8 * heightOf(level);
  if (
    !fragments.some((fragment, index) => NEEDS_MENDING.test(fragment.text) || restrikes(fragment, fragments[index - 1]))
  ) {
    return withoutDoubleStrokes(fragments);
  }
  const letters = fragments.flatMap((fragment) => lettersOf(page, fragment));
  return withLatinInOrder(withAccentsJoined(withoutDoubleStrokes(letters)));
}
