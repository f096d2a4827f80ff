import type { Phrase } from "./phrase";

const YEAR = /^(?:19|20)\d\d\W{0,3}\d?\W?$/;

/** A number, date or code with at most a short unit: what a table's body holds, and wrapped text seldom is. */
export const isFigure = (text: string): boolean =>
  /\d/.test(text) && !/\p{L}{4}|\p{L}.*\s.*\p{L}.*\s|[-–/]$/u.test(text) && !/\p{sc=Han}{2}/u.test(text);

/** A figure that would not head a column, as a year, a date or a note's number would. */
const isAmount = (text: string): boolean =>
  isFigure(text) &&
  !YEAR.test(text) &&
  !/(?<![\d.,])(?:19|20)\d\d$|\d\.\d\d\.\d{4}|\d[/:]\d|^\p{L}+[- ]?\d{1,2}$|['’]000/u.test(text);

/** A row's first phrase is its caption, whatever it looks like. */
export const amountsIn = (row: Phrase[]): Phrase[] => row.slice(1).filter(({ text }) => isAmount(text));
export const hasAmounts = (row: Phrase[]): boolean => amountsIn(row).length > 0;
