import { boxAround, heightOf, middleY, overlapX, widthOf } from "./geometry";
import type { Box, Word } from "./page";
import { stoodUpright } from "./pdf-matrix";

/** Shares of a word's height from its top, between which a line passes through its small letters. */
const [HIGHEST, LOWEST] = [0.3, 0.7];
/** In line heights. A line that runs on further past the words is part of a table or a chart. */
const OVERHANG = 2.5;

function passesThrough(rule: Box, word: Box): boolean {
  const depth = (middleY(rule) - word.y0) / heightOf(word);
  return depth > HIGHEST && depth < LOWEST && overlapX(rule, word) > 0.7 * widthOf(word);
}

/** Marks the words that a drawn line, level or slanting, strikes out. `turn` is the quarter turn that stands them up. */
export function markStruck(words: Word[], rules: Box[], turn: number): void {
  const level = rules.map((rule) => stoodUpright(rule, turn)).filter((rule) => heightOf(rule) < widthOf(rule) / 2);
  if (level.length === 0) return;
  const placed = words.filter((word) => !word.turn).map((word) => ({ word, box: stoodUpright(word, turn) }));
  for (const rule of level) {
    const y = middleY(rule);
    const crossed = placed.filter(({ box }) => box.y0 < y && y < box.y1 && passesThrough(rule, box));
    if (crossed.length === 0) continue;
    const around = boxAround(crossed.map(({ box }) => box));
    const overhang = Math.max(around.x0 - rule.x0, rule.x1 - around.x1);
    if (Math.max(overhang, heightOf(rule)) < OVERHANG * heightOf(around))
      for (const { word } of crossed) word.struck = true;
  }
}
