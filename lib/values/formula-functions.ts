import { clamp, deburr, sum, sumBy } from "es-toolkit";
import { type CalendarDate, readDate, writeDate } from "./dates";
import type { Habits } from "./habits";
import { KINDS } from "./kinds/kinds";
import { readNumber, writeNumber } from "./numbers";
import { foldText, titleCase } from "./text";

const DAY = 86_400_000;

/** Sums of decimals pick up noise in their last binary digits. */
export const tidy = (number: number): number => (Number.isInteger(number) ? number : Number(number.toPrecision(14)));

/** In a formula a date is a number: the days since 1970. */
export const daysOf = ({ year, month, day }: CalendarDate): number => Date.UTC(year, month - 1, day) / DAY;

function dateOf(days: number): CalendarDate {
  const date = new Date(days * DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** The number or date that a text holds. Null for a date whose day and month could only be guessed. */
export function numberIn(text: string, { order, mark }: Habits = {}): number | null {
  const date = readDate(text);
  if (!date) return readNumber(text, mark)?.value ?? null;
  return date.ambiguous && !order ? null : daysOf(date[order ?? "day-first"]);
}

/** The 31st becomes the last day of a shorter month. */
function addMonths(days: number, months: number): number {
  const { year, month, day } = dateOf(days);
  const [same, last] = [
    { month: month + months, day },
    { month: month + months + 1, day: 0 },
  ];
  return Math.min(daysOf({ year, ...same }), daysOf({ year, ...last }));
}

const weekday = (days: number) => ((((days + 3) % 7) + 7) % 7) + 1;

function addWorkdays(days: number, count: number): number {
  if (count === 0) return days + (weekday(days) > 5 ? 8 - weekday(days) : 0);
  const step = Math.sign(count);
  const weeks = Math.floor((Math.abs(count) - 1) / 5);
  let date = days + step * 7 * weeks;
  for (let left = Math.abs(count) - 5 * weeks; left > 0; left -= Number(weekday(date) <= 5)) date += step;
  return date;
}

/** Counted from Monday, 29 December 1969. */
const workdaysBefore = (days: number) => 5 * Math.floor((days + 3) / 7) + Math.min(weekday(days) - 1, 5);

function startOf(days: number, period: string, later = 0): number | null {
  if (period === "week") return days - weekday(days) + 1 + 7 * later;
  const months = ["month", "quarter", "year"].includes(period) && { month: 1, quarter: 3, year: 12 }[period];
  const { year, month } = dateOf(days);
  return months ? daysOf({ year, month: month - ((month - 1) % months) + later * months, day: 1 }) : null;
}

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** An ISO 8601 week belongs to the year of its Thursday. */
function weekOf(days: number): number {
  const thursday = days - weekday(days) + 4;
  return Math.floor((thursday - (startOf(thursday, "year") ?? 0)) / 7) + 1;
}

function writeDays(days: number, pattern: string): string | null {
  const date = dateOf(days);
  if (Number.isNaN(date.year)) return null;
  if (!pattern.includes("ddd")) return writeDate(date, pattern);
  return pattern.replace(/dddd?|[YMD]+/g, (part) =>
    part[0] === "d" ? WEEKDAYS[weekday(days) - 1].slice(0, part === "ddd" ? 3 : undefined) : writeDate(date, part),
  );
}

function lengthOfTime(text: string): { months: number; days: number } | null {
  const [, months, days] = KINDS.duration.meaningOf(text)?.split(" ").map(Number) ?? [];
  return months === undefined ? null : { months, days };
}

const rounding =
  (whole: (number: number) => number) =>
  (number: number, places = 0) =>
    tidy(whole(tidy(number * 10 ** places)) / 10 ** places);

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
const nth = (parts: string[], place: number) => parts.at(place > 0 ? place - 1 : place)?.trim() ?? null;

/** Each word goes with the spaces and punctuation after it, or at the end with those before it. */
function withoutWords(text: string, words: string): string {
  const dropped = wordsOf(words.toLowerCase());
  const isDropped = (word: string) => dropped.includes(word.toLowerCase());
  const rest = text.replace(/([\p{L}\p{M}\p{N}]+)[^\p{L}\p{M}\p{N}]*/gu, (all, word) => (isDropped(word) ? "" : all));
  const last = wordsOf(rest).at(-1) ?? "";
  return isDropped(wordsOf(text).at(-1) ?? "") ? rest.slice(0, rest.lastIndexOf(last) + last.length) : rest;
}

/** The check digit that cards and many account numbers end in. */
function luhn(text: string): number {
  const digits = (text.match(/\d/g) ?? []).map(Number).reverse();
  const total = sum(digits.map((digit, at) => (at % 2 === 1 ? digit : 2 * digit - (digit > 4 ? 9 : 0))));
  return (10 - (total % 10)) % 10;
}

const KEPT: Record<string, RegExp> = {
  letters: /[^\p{L}\p{M}]+/gu,
  digits: /\D+/g,
  "letters and digits": /[^\p{L}\p{M}\p{N}]+/gu,
  "letters and spaces": /[^\p{L}\p{M} ]+/gu,
  "letters, digits and spaces": /[^\p{L}\p{M}\p{N} ]+/gu,
  consonants: /(?:[^\p{L}]|[aeiou])+/giu,
  "all but vowels": /[aeiou]+/gi,
};
export const CHARACTER_CLASSES = Object.keys(KEPT);

const WIDEST = 200;

export type Plain = number | string | null;

/** `takes` has a letter for each argument: n for a number or date, t for text, in capitals if it may be left out. */
const define = <Arguments extends (Plain | undefined)[]>(takes: string, run: (...of: Arguments) => Plain) => ({
  takes,
  run: run as unknown as (...of: Plain[]) => Plain,
});

/** The functions of single values. Each gives a blank if it is handed one. docs/rules.md describes them. */
export const FUNCTIONS = {
  abs: define("n", Math.abs),
  round: define(
    "nN",
    rounding((number) => Math.sign(number) * Math.round(Math.abs(number))),
  ),
  floor: define("nN", rounding(Math.floor)),
  ceil: define("nN", rounding(Math.ceil)),
  mod: define("nn", (number: number, by: number) => number - by * Math.floor(number / by)),
  number: define("nT", (number: number, sample?: string) =>
    sample ? writeNumber(String(tidy(number)), sample) : number,
  ),

  date: define("nT", (days: number, pattern: string = "YYYY-MM-DD") => writeDays(days, pattern)),
  year: define("n", (days: number) => dateOf(days).year),
  quarter: define("n", (days: number) => Math.ceil(dateOf(days).month / 3)),
  month: define("n", (days: number) => dateOf(days).month),
  week: define("n", weekOf),
  day: define("n", (days: number) => dateOf(days).day),
  dayOfYear: define("n", (days: number) => days - (startOf(days, "year") ?? 0) + 1),
  weekday: define("n", weekday),
  startOf: define("nt", (days: number, period: string) => startOf(days, period)),
  endOf: define("nt", (days: number, period: string) => (startOf(days, period, 1) ?? Number.NaN) - 1),
  nextWeekday: define("nn", (days: number, wanted: number) => days + ((wanted - weekday(days) + 7) % 7)),
  addMonths: define("nn", addMonths),
  addWorkdays: define("nn", (days: number, count: number) =>
    Math.abs(days) + Math.abs(count) < 1e8 ? addWorkdays(Math.floor(days), Math.trunc(count)) : null,
  ),
  workdays: define("nn", (from: number, to: number) => workdaysBefore(to + 1) - workdaysBefore(from)),
  addDuration: define("nt", (days: number, text: string) => {
    const length = lengthOfTime(text);
    return length && addMonths(days, length.months) + length.days;
  }),
  inMonths: define("t", (text: string) => lengthOfTime(text)?.months || null),
  inDays: define("t", (text: string) => {
    const length = lengthOfTime(text);
    return length && Math.floor(length.months / 12) * 365 + (length.months % 12) * 30 + length.days;
  }),
  monthsBetween: define("nn", (from: number, to: number) => {
    const [a, b] = [dateOf(from), dateOf(to)];
    return 12 * (b.year - a.year) + b.month - a.month;
  }),

  text: define("t", (text: string) => text),
  upper: define("t", (text: string) => text.toUpperCase()),
  lower: define("t", (text: string) => text.toLowerCase()),
  title: define("t", titleCase),
  unaccented: define("t", deburr),
  reverse: define("t", (text: string) => [...text].reverse().join("")),
  trim: define("t", (text: string) => text.trim()),
  keep: define("ttT", (text: string, name: string, instead: string = "") =>
    Object.hasOwn(KEPT, name) ? text.split(KEPT[name]).join(instead.slice(0, WIDEST)) : null,
  ),
  withoutWords: define("tt", withoutWords),
  replaceWord: define("ttt", (text: string, from: string, to: string) =>
    text.replace(WORD, (word) => (word.toLowerCase() === from.toLowerCase() ? to.slice(0, WIDEST) : word)),
  ),
  replace: define("ttt", (text: string, from: string, to: string) => text.split(from).join(to.slice(0, WIDEST))),
  left: define("tn", (text: string, count: number) => text.slice(0, count)),
  right: define("tn", (text: string, count: number) => (count === 0 ? "" : text.slice(-count))),
  part: define("ttn", (text: string, separator: string, place: number) => nth(text.split(separator), place)),
  word: define("tn", (text: string, place: number) => nth(wordsOf(text), place)),
  words: define("ttN", (text: string, between: string, count?: number) =>
    wordsOf(text).slice(0, count).join(between.slice(0, WIDEST)),
  ),
  initials: define("tT", (text: string, separator?: string) =>
    (separator ? text.split(separator) : wordsOf(text)).map(([letter]) => letter).join(""),
  ),
  padLeft: define("tnt", (text: string, width: number, fill: string) => text.padStart(clamp(width, 0, WIDEST), fill)),
  padRight: define("tnt", (text: string, width: number, fill: string) => text.padEnd(clamp(width, 0, WIDEST), fill)),
  length: define("t", (text: string) => text.length),
  wordCount: define("t", (text: string) => text.trim().split(/\s+/).length),
  digitSum: define("t", (text: string) => sumBy(text.match(/\d/g) ?? [], Number)),
  luhn: define("t", luhn),
  contains: define("tt", (text: string, part: string) => Number(foldText(text).includes(foldText(part)))),
};
export type FunctionName = keyof typeof FUNCTIONS;

const LONGEST_TEXT = 10_000;

/** What is empty, endless or no number counts as blank. */
export const orBlank = (value: Plain): Plain =>
  (typeof value === "string" ? value !== "" && value.length <= LONGEST_TEXT : Number.isFinite(value)) ? value : null;
