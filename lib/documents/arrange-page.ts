import { type Size, toFractions, turnedSize, turning } from "./geometry";
import { inverse } from "./homography";
import { linesOf, skewOf } from "./lines";
import type { Box, Page, Word } from "./page";
import { moveWords, toDrawnPoints } from "./straighten-page";

/** Words as a reader found them: in the order written, in points on the page as it is drawn. */
export type RawPage = {
  words: Word[];
  /** The quarter turn clockwise, in degrees, that makes most of them stand upright. */
  turn: number;
  /** Whether they come from a picture of paper, which may lie askew. */
  scanned: boolean;
  /** How a photo was straightened for reading. Only the middles of its words' boxes are as it is drawn. */
  straightening?: Page["straightening"];
  unread?: Page["unread"];
  rules?: Box[];
  watermarks?: string[];
  /** Those of the words whose font seems to give other letters than it draws. */
  garbled?: Word[];
};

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
