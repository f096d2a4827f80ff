import { median } from "es-toolkit";
import { heightOf, middleX, overlapY, widthOf } from "./geometry";
import type { Box } from "./page";
import { type Fragment, type Letter, TOUCHING } from "./pdf-fragments";
import { stoodUpright } from "./pdf-matrix";

/** All in line heights. Letters further apart than `WIDEST_TRACKING` are one word only if something else says so. */
const [WIDEST_TRACKING, WIDEST_BOX, NARROWEST_SPACE] = [0.55, 2.3, 0.15];

const gapBetween = (last: Fragment, next: Fragment) => (next.level.x0 - last.level.x1) / heightOf(next.level);

/** Whether upright rules no taller than a box stand between most of the letters. Those of a table are taller. */
function isBoxed(letters: Letter[], rules: Box[]): boolean {
  const [{ level, turn }] = letters;
  const sides = rules
    .map((rule) => stoodUpright(rule, turn))
    .filter(
      (rule) => widthOf(rule) === 0 && overlapY(rule, level) > 0 && heightOf(rule) < WIDEST_BOX * heightOf(level),
    );
  const parted = letters
    .slice(1)
    .filter((next, index) => sides.some(({ x0 }) => x0 > middleX(letters[index].level) && x0 < middleX(next.level)));
  return parted.length >= 0.75 * (letters.length - 1);
}

/** The steps from letter to letter, as multiples of the usual one, if the letters keep to a grid. */
function gridSteps(letters: Letter[]): number[] | undefined {
  for (const placeOf of [middleX, ({ x0 }: Box) => x0]) {
    const steps = letters.slice(1).map((next, index) => placeOf(next.level) - placeOf(letters[index].level));
    const pitch = steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1];
    const even = steps.filter((step) => Math.abs(step - pitch) < 0.06 * pitch);
    if (even.length >= 0.7 * steps.length) return steps.map((step) => step / pitch);
  }
  return undefined;
}

/** The letters of a widely set stretch that carry on the word before them. */
function continuing(letters: Letter[], rules: Box[]): Letter[] {
  const rest = letters.slice(1);
  const gaps = rest.map((next, index) => gapBetween(letters[index], next));
  const steps = letters.length >= 4 ? gridSteps(letters) : undefined;
  const inNextCell = rest.filter((_, index) => steps && steps[index] < 1.3);
  if (steps && isBoxed(letters, rules)) return inNextCell;

  const unspaced = gaps.filter((_, index) => rest[index].after !== "space");
  if (unspaced.length < 2) return [];
  const tracking = median(unspaced);
  const text = letters.map((letter) => letter.text).join("");
  const isCode = steps && tracking < WIDEST_BOX && text.length >= 6 && /\p{L}/u.test(text) && /\d\d/.test(text);
  if (tracking > WIDEST_TRACKING && !isCode) return [];
  const close = steps ? inNextCell : rest.filter((_, index) => gaps[index] < tracking + NARROWEST_SPACE);
  return close.filter(({ after }) => after !== "space");
}

/** The letters that belong to the word before them in spite of a gap: letter-spaced text, or one letter to a box. */
export function lettersAcrossGaps(fragments: Fragment[], rules: Box[]): Set<Letter> {
  // Looking past an end of the list would have V8 compile all of these again.
  const hasLast = (index: number) => index > 0 && index < fragments.length;
  const isLetter = (index: number) => index < fragments.length && fragments[index].text.length === 1;
  const sharesObject = (index: number) => hasLast(index) && fragments[index].object === fragments[index - 1].object;
  const isAlone = (index: number) => isLetter(index) && !sharesObject(index) && !sharesObject(index + 1);
  const gapBefore = (index: number) => gapBetween(fragments[index - 1], fragments[index]);
  const stepTo = (index: number) => (hasLast(index) ? fragments[index].level.x0 - fragments[index - 1].level.x0 : NaN);
  /** Whether a fragment is written as one with the last, on its line and not far from it. */
  const follows = (index: number) =>
    hasLast(index) &&
    (sharesObject(index) || (isAlone(index - 1) && isAlone(index))) &&
    fragments[index - 1].turn === fragments[index].turn &&
    overlapY(fragments[index - 1].level, fragments[index].level) > 0.8 * heightOf(fragments[index].level) &&
    gapBefore(index) < 2 * WIDEST_BOX;
  // On a grid, a wide letter can touch the next.
  const isSameStep = (index: number, other: number) => Math.abs(stepTo(other) / stepTo(index) - 1) < 0.01;
  const keepsStep = (index: number) => isAlone(index) && (isSameStep(index, index - 1) || isSameStep(index, index + 1));
  const isSpaced = (index: number) =>
    isLetter(index) && follows(index) && (gapBefore(index) > TOUCHING || keepsStep(index));

  const across = new Set<Letter>();
  for (let first = 0, end = 1; first < fragments.length; first = end++) {
    if (!isLetter(first)) continue;
    while (isSpaced(end)) end++;
    if (end - first < 3) continue;
    // Among ordinary words, a few lone letters are words too, and a letter that touches one is part of that.
    const [before, behind] = [first, end].map(
      (index) => follows(index) && fragments[index].after !== "space" && gapBefore(index) < WIDEST_TRACKING,
    );
    const touches = (index: number) => follows(index) && gapBefore(index) <= TOUCHING;
    const letters = fragments.slice(touches(first) ? first + 1 : first, touches(end) ? end - 1 : end);
    if (letters.length < (before || behind ? 6 : 3)) continue;
    for (const letter of continuing(letters, rules)) across.add(letter);
  }
  return across;
}
