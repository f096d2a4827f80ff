import { range } from "es-toolkit";
import type { Word } from "@/lib/documents/page";
import type { Letter } from "./read-letters";

/** The recognizer's chance of a letter from which it counts as clearly read. */
const CLEAR = 0.9;
/** Its chance of one more letter, from which that letter may have been dropped. */
const MAYBE_DROPPED = 0.05;
/** Within these log odds of even, a gap may or may not be a space. */
const OPEN_GAP = 1;

const mayHaveDropped = ({ text, others }: Letter) =>
  others.some((other) => other.text.length > text.length && other.chance > MAYBE_DROPPED);

export const isClear = (letter: Letter): boolean => letter.chance >= CLEAR && !mayHaveDropped(letter);

/**
 * The indexes of a word's doubtful characters. `picks` holds what each letter was taken for, which may be nothing, and
 * `spaceOdds` the log odds of a space before each letter and after the last.
 */
export function doubtsIn(letters: Letter[], picks: string[], spaceOdds: number[]): number[] {
  function isOpenBefore(index: number): boolean {
    const followsDropped = index > 0 && mayHaveDropped(letters[index - 1]);
    const touchesLeftOut = picks[index - 1] === "" || picks[index] === "";
    return followsDropped || touchesLeftOut || Math.abs(spaceOdds[index] ?? Infinity) < OPEN_GAP;
  }
  let length = 0;
  return letters.flatMap((letter, index) => {
    const characters = range(length, length + picks[index].length);
    length += characters.length;
    return !isClear(letter) || isOpenBefore(index) || isOpenBefore(index + 1) ? characters : [];
  });
}

/** Whether a second reading still has every letter that the first read clearly, in order. */
export function keepsClearLetters(first: Word[], second: Word[]): boolean {
  const again = second.map((word) => word.text).join("");
  const clear = first.flatMap(({ text, doubts, confidence }) =>
    confidence === 0 ? [] : text.split("").filter((_, index) => !doubts?.includes(index)),
  );
  let from = 0;
  return clear.every((letter) => {
    from = again.indexOf(letter, from) + 1;
    return from > 0;
  });
}
