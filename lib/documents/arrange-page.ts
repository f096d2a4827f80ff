import { type Size, toFractions, turnedSize, turning } from "./geometry";
import { inverse } from "./homography";
import { linesOf, skewOf } from "./lines";
import type { RawPage } from "./open-page";
import type { Page, Word } from "./page";
import { moveWords, toDrawnPoints } from "./straighten-page";

export function turnWords(words: Word[], sheet: Size, degrees: number): Word[] {
  if (degrees === 0) return words;
  const turn = turning(sheet, degrees);
  return words.map((word) => ({ ...word, ...turn(word) }));
}

/** Stands a reading upright and sorts its words into lines. */
export function arrangePage(
  sheet: Size,
  reading: RawPage,
): Pick<Page, "width" | "height" | "turn" | "straightening" | "lines" | "rules"> {
  const { straightening, ...rest } = reading;
  if (straightening) {
    const words = moveWords(reading.words, inverse(toDrawnPoints(sheet, straightening)));
    return { ...arrangePage(straightening, { ...rest, words, rules: undefined }), straightening };
  }
  const size = turnedSize(sheet, reading.turn);
  const upright = turnWords(reading.words, sheet, reading.turn);
  const skew = reading.scanned ? skewOf(upright) : 0;
  const lines = linesOf(turnWords(upright, size, -skew));
  for (const line of lines) for (const word of line) Object.assign(word, toFractions(word, size));
  const rules = reading.rules?.map(turning(sheet, reading.turn)).map((rule) => toFractions(rule, size));
  return { ...size, turn: reading.turn - skew, lines, ...(rules?.length && { rules }) };
}
