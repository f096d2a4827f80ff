import { capitalize } from "es-toolkit";
import { amount, between, digits, ENGLISH, latinLine, lineIn, number, oneOf, random } from "../train-letters/texts";

const SHORT_WORDS = ENGLISH.filter((word) => word.length < 7);
const word = () => oneOf(oneOf([ENGLISH, SHORT_WORDS]));
const initials = () => word().slice(0, between(1, 4)).toUpperCase();
const whole = () => digits(oneOf([1, 1, 2, 3, 5]));
const perhaps = (text: string, chance: number) => (random() < chance ? text : "");

/** What business documents are made of: captions, amounts, codes, addresses and running text. */
const PHRASES = [
  word,
  word,
  () => `${word()} ${word()}`,
  () => `${word()} ${word()}`,
  () => `${word()}${perhaps(" ", 0.4)}:${perhaps(" ", 0.85)}${oneOf([number, word, amount, whole])()}`,
  () => `${word()}${perhaps(" ", 0.8)}(${oneOf([word, initials, number])()})`,
  () => `${oneOf([word, whole])()},${perhaps(" ", 0.9)}${oneOf([word, whole])()}`,
  () => `${oneOf([word, initials])()}.${perhaps(" ", 0.3)}${oneOf([word, whole, initials])()}`,
  () => [initials(), oneOf([word, initials])(), initials()].join("."),
  () => `${initials()}${perhaps(" ", 0.6)}${oneOf([amount, whole])()}`,
  () => `${whole()}${perhaps(" ", 0.7)}${initials()}`,
  () => `${digits(2)}:${digits(2)}${perhaps(`:${digits(2)}`, 0.5)}`,
  () => `${whole()}${oneOf([..."-/ "])}${digits(4)}`,
  number,
  amount,
];

function businessLine(): string {
  const length = between(4, 30);
  let line = oneOf(PHRASES)();
  while (line.length < length) line += ` ${oneOf(PHRASES)()}`;
  return line.replace(/\p{L}+/gu, oneOf([(text: string) => text.toUpperCase(), capitalize, capitalize, String]));
}

const PROPORTIONAL_FONTS = [
  ...["Nimbus Sans", "Nimbus Sans Narrow", "Carlito", "Open Sans", "Roboto Condensed"],
  ...["Nimbus Roman", "C059", "P052"],
];
const FIXED_WIDTH_FONTS = ["Nimbus Mono PS", "FreeMono", "Hack", "Unifont"];
const CHINESE_FONTS = ["AR PL UMing CN", "WenQuanYi Micro Hei"];

/** A kind of line to fill a sheet with, the fonts that it may be printed in, and the room between its letters, which tills set wide. */
export function kindOfSheet(): { line: () => string; fonts: string[]; tracking?: number } {
  if (random() < 0.06) return { line: () => lineIn("Chinese"), fonts: CHINESE_FONTS };
  const line = random() < 0.15 ? () => latinLine(true) : businessLine;
  return { line, fonts: oneOf([PROPORTIONAL_FONTS, FIXED_WIDTH_FONTS]), tracking: oneOf([0, between(0, 0.15)]) };
}
