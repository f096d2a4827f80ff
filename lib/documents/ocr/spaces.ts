import { clamp, median } from "es-toolkit";
import type { Ink } from "./ink";
import type { Letter } from "./read-letters";

/** How the letters on either side of a gap, as two characters, move the log odds that it is a space. */
const NEIGHBOURS: [pair: RegExp, shift: number][] = [
  [/\d\d/, -1.5],
  [/\p{L}\p{L}/u, -0.7],
  [/\p{Ll}\p{Ll}/u, -1.4],
  [/\p{Ll}\p{Lu}/u, 0.8],
  [/\p{L}\d/u, 0.6],
  [/\d\p{L}/u, 1.8],
  [/^:/, 2.7],
  [/^,/, 2.3],
  [/^\./, -1.8],
  [/^\(/, -1.1],
  [/[.,)]$/, -0.8],
  [/[:(]$/, 1.2],
  [/\p{Script=Han}[\p{Script=Han}\p{P}]|\p{P}\p{Script=Han}/u, -6],
];

const INSIDE_NUMBER = /\d[.,:/-]\d/;

function logOdds(given: number, least: number, most: number): number {
  const chance = clamp(given, least, most);
  return Math.log(chance / (1 - chance));
}

/**
 * The log odds of a space before each letter. The recognizer, trained mostly on text without spaces, seldom gives
 * one, so its hint is weighed with the letter network's, the gap in the ink and the letters' pitch.
 */
export function spaceOdds(letters: Letter[], { top, bottom, extents }: Ink): number[] {
  const height = bottom - top;
  const gaps = extents.slice(1).map((next, index) => (next.start - extents[index].end) / height);
  const pitches = extents
    .slice(1)
    .map((next, index) => (next.start + next.end - extents[index].start - extents[index].end) / 2 / height);
  const usualGap = median([...gaps, 0.15]);
  const usualPitch = median([...pitches, 0.75]);
  const onGrid = pitches.filter((pitch) => Math.abs(pitch / usualPitch - Math.round(pitch / usualPitch)) < 0.12);
  const fixedWidth = onGrid.length / (pitches.length + 2);
  const texts = letters.map((letter) => letter.text.normalize("NFKC"));

  const between = gaps.map((gap, index) => {
    const hint = logOdds(letters[index + 1].spaceBefore, 1e-4, 0.99);
    const pitch = clamp(pitches[index] / usualPitch, 0.8, 2) - 1.4;
    let odds = 0.5 + 0.6 * hint + 0.23 * Math.max(0, hint + 3);
    odds += 1.2 * clamp(gap, 0, 1) + 4.5 * clamp(gap - usualGap, -0.1, 0.6);
    odds += 1.7 * pitch + (0.8 + 2 * pitch) * fixedWidth;
    odds += 0.3 * logOdds(letters[index + 1].spaceSeen, 0.02, 0.98);
    const pair = texts[index] + texts[index + 1];
    for (const [pattern, shift] of NEIGHBOURS) if (pattern.test(pair)) odds += shift;
    return INSIDE_NUMBER.test((texts[index - 1] ?? "") + pair + (texts[index + 2] ?? "")) && !/\d\d/.test(pair)
      ? odds - 1.5
      : odds;
  });
  return [Infinity, ...between];
}
