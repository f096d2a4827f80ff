import type { Phrase } from "./phrase";

const WORDY = /\p{L}{4}|\p{sc=Han}{2}|\p{L}.*\s.*\p{L}.*\s/u;
const OPEN_RANGE = /[-–/]$/;

/** A number, date or code with at most a short unit: what a table's body holds, and wrapped text seldom is. */
export const isFigure = (text: string): boolean => /\d/.test(text) && !WORDY.test(text) && !OPEN_RANGE.test(text);

const YEAR = /(?<![\d.,])(?:19|20)\d\d(?![.,]?\d)/;
const DATE_OR_TIME = /\d\.\d\d\.\d\d(?:\d\d)?$|\d[/:]\d/;
/** Such as Q1, Top-5 and 3-day. */
const NAME = /^\p{L}+[- ]?\d{1,2}$|\d-\p{L}/u;
const IN_THOUSANDS = /(?<!\d)['’]000/;

/** A figure that is not of a kind that heads a column. */
const isAmount = (text: string): boolean =>
  isFigure(text) && ![YEAR, DATE_OR_TIME, NAME, IN_THOUSANDS].some((heading) => heading.test(text));

/** A row's first phrase is its caption, whatever it looks like. */
export const amountsIn = (row: Phrase[]): Phrase[] => row.slice(1).filter(({ text }) => isAmount(text));
export const hasAmounts = (row: Phrase[]): boolean => amountsIn(row).length > 0;
