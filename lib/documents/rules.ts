import { heightOf, middleX, middleY, padded } from "./geometry";
import type { Box, Word } from "./page";

export const isUpright = (rule: Box): boolean => rule.x0 === rule.x1;
export const isLevel = (rule: Box): boolean => rule.y0 === rule.y1;

/** The level rule that runs between a box and one lower down, under the middle of the first. */
export function ruleBetween(rules: Box[], upper: Box, lower: Box): Box | undefined {
  const [x, top, bottom] = [middleX(upper), middleY(upper), middleY(lower)];
  return rules.find((rule) => isLevel(rule) && rule.y0 > top && rule.y0 < bottom && rule.x0 < x && rule.x1 > x);
}

/** Whether an upright rule runs between a box and one to its right. */
export function isRuledApart(rules: Box[], left: Box, right: Box): boolean {
  const [from, to, y] = [middleX(left), middleX(right), middleY(right)];
  return rules.some((rule) => rule.x0 > from && rule.x0 < to && rule.y0 < y && rule.y1 > y);
}

/** Letters that a PDF draws as shapes have straight strokes, which are known for no rules once OCR has read them. */
export function withoutLetterStrokes(rules: Box[], words: Word[]): Box[] {
  const boxes = words.map((word) => padded(word, heightOf(word) / 5, heightOf(word) / 5));
  const isWithin = (rule: Box, { x0, y0, x1, y1 }: Box) => rule.x0 > x0 && rule.x1 < x1 && rule.y0 > y0 && rule.y1 < y1;
  return rules.filter((rule) => !boxes.some((box) => isWithin(rule, box)));
}
