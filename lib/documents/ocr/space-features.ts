import { clamp, mapValues, median } from "es-toolkit";
import type { Ink } from "./ink";
import type { Letter } from "./read-letters";

/** What the letters on either side of a gap, as two characters, may be. */
const NEIGHBOURS = {
  digits: /\d\d/,
  letters: /\p{L}\p{L}/u,
  smallLetters: /\p{Ll}\p{Ll}/u,
  smallThenCapital: /\p{Ll}\p{Lu}/u,
  letterThenDigit: /\p{L}\d/u,
  digitThenLetter: /\d\p{L}/u,
  afterColon: /^:/,
  afterComma: /^,/,
  afterPoint: /^\./,
  afterOpening: /^\(/,
  beforeClosing: /[.,)]$/,
  beforeColonOrOpening: /[:(]$/,
  chinese: /\p{Script=Han}[\p{Script=Han}\p{P}]|\p{P}\p{Script=Han}/u,
};

const INSIDE_NUMBER = /\d[.,:/-]\d/;

function logOdds(given: number, least: number, most: number): number {
  const chance = clamp(given, least, most);
  return Math.log(chance / (1 - chance));
}

/** What is known of each gap between two letters of a line. Lengths are in heights of its ink. */
export function spaceFeatures(letters: Letter[], { top, bottom, extents }: Ink) {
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

  return gaps.map((gap, index) => {
    const pitch = clamp(pitches[index] / usualPitch, 0.8, 2) - 1.4;
    const pair = texts[index] + texts[index + 1];
    const around = (texts[index - 1] ?? "") + pair + (texts[index + 2] ?? "");
    return {
      bias: 1,
      recognizerHint: logOdds(letters[index + 1].spaceBefore, 1e-4, 0.99),
      letterNetworkHint: logOdds(letters[index + 1].spaceSeen, 0.02, 0.98),
      gapOverUsual: clamp(gap - usualGap, -0.1, 0.6),
      pitch,
      pitchInFixedWidth: pitch * fixedWidth,
      insideNumber: Number(INSIDE_NUMBER.test(around) && !NEIGHBOURS.digits.test(pair)),
      ...mapValues(NEIGHBOURS, (pattern) => Number(pattern.test(pair))),
    };
  });
}

export type SpaceFeatures = ReturnType<typeof spaceFeatures>[number];
