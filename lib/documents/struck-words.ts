import { boxAround, heightOf, isSideways, overlapX, widthOf } from "./geometry";
import type { Box, Word } from "./page";

/** Shares of a word's height from its top, between which a line passes through its small letters. */
const [HIGHEST, LOWEST] = [0.3, 0.7];
/** In line heights. A line that runs on further past the words is part of a table or a chart. */
const OVERHANG = 2.5;

/** A box as it lies once the page is upright, but for a shift, which does not matter in comparing two. */
function upright({ x0, y0, x1, y1 }: Box, turn: number): Box {
  const level = isSideways(turn) ? { x0: y0, y0: x0, x1: y1, y1: x1 } : { x0, y0, x1, y1 };
  return turn < 180 ? level : { ...level, y0: -level.y1, y1: -level.y0 };
}

function passesThrough(rule: Box, word: Box): boolean {
  if (rule.y0 < word.y0 || rule.y0 > word.y1) return false;
  const depth = (rule.y0 - word.y0) / heightOf(word);
  return depth > HIGHEST && depth < LOWEST && overlapX(rule, word) > 0.7 * widthOf(word);
}

/** Marks the words that a drawn line strikes out. `turn` is the quarter turn that stands them upright. */
export function markStruck(words: Word[], rules: Box[], turn: number): void {
  const level = rules.map((rule) => upright(rule, turn)).filter((rule) => heightOf(rule) === 0);
  if (level.length === 0) return;
  const placed = words.map((word) => ({ word, box: upright(word, turn) }));
  for (const rule of level) {
    const crossed = placed.filter(({ box }) => passesThrough(rule, box));
    if (crossed.length === 0) continue;
    const around = boxAround(crossed.map(({ box }) => box));
    const overhang = Math.max(around.x0 - rule.x0, rule.x1 - around.x1);
    if (overhang < OVERHANG * heightOf(around)) for (const { word } of crossed) word.struck = true;
  }
}
