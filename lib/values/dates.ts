import { once } from "es-toolkit";
import { plainFigures } from "./plain-figures";

export type CalendarDate = { year: number; month: number; day: number };

/** Where nothing tells, the first of these that fits is the guess. */
export const DAY_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DayOrder = (typeof DAY_ORDERS)[number];

/** What a printed date means under each order. Under one that does not fit, it means what it does under the first that does. */
export type PrintedDate = Record<DayOrder, CalendarDate> & {
  /** The orders under which it is a real date. All of them for a date that names its month or begins with a whole year. */
  orders: readonly DayOrder[];
  /** Whether a person could take it in two ways. Of dates like `25/04/13`, only those with hyphens often put the year first. */
  ambiguous: boolean;
  /** The order that an all-digit date shows, as `29/03/20` does. */
  proves: DayOrder | null;
  /** Its year has two digits, so the century is a guess. */
  shortYear: boolean;
  /** The month that its name stands for, by language. `listopada` is November in Polish and October in Croatian. */
  months?: Record<string, number>;
};

const LOCALES = "en de fr es it pt nl sv da nb fi pl cs ro hu tr id ms ru uk el hr".split(" ");

const bare = (name: string) =>
  name
    .normalize("NFD")
    .replace(/[\p{M}.]/gu, "")
    .toLowerCase();

const monthName = (locale: string, month: "long" | "short", day?: "numeric") => {
  const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: "UTC" });
  return Array.from(
    { length: 12 },
    (_, index) => format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month")?.value ?? "",
  );
};

const monthsByName = once(() => {
  const months = new Map<string, Record<string, number>>([["sept", { en: 9 }]]);
  for (const locale of LOCALES) {
    // Some languages inflect a month's name beside a day.
    for (const names of [monthName(locale, "long"), monthName(locale, "long", "numeric"), monthName(locale, "short")]) {
      for (const [index, name] of names.map(bare).entries()) {
        if (/^\p{L}{3,}$/u.test(name)) months.set(name, { ...months.get(name), [locale]: index + 1 });
      }
    }
  }
  return months;
});

/** Where two languages give one name to different months, the earlier in the list wins. */
export const readMonth = (word: string): number | null =>
  Object.values(monthsByName().get(bare(word)) ?? {})[0] ?? null;

/** Until labels show otherwise, two-digit years run from 1969 to 2068, as in POSIX. */
function calendarDate(yearText: string, month: number, day: number): CalendarDate | null {
  if (yearText.length !== 2 && yearText.length !== 4) return null;
  const year = Number(yearText) + (yearText.length === 4 ? 0 : Number(yearText) < 69 ? 2000 : 1900);
  const real = year >= 1600 && year < 2200 && month >= 1 && month <= 12 && day >= 1;
  return real && day <= new Date(Date.UTC(year, month, 0)).getUTCDate() ? { year, month, day } : null;
}

function inAnyOrder(year: string, month: number, day: number): PrintedDate | null {
  const date = calendarDate(year, month, day);
  if (!date) return null;
  const readings = { "day-first": date, "month-first": date, "year-first": date };
  return { ...readings, orders: DAY_ORDERS, ambiguous: false, proves: null, shortYear: year.length === 2 };
}

function readDigits(first: string, second: string, third: string, separator: string): PrintedDate | null {
  if (first.length === 4) return inAnyOrder(first, Number(second), Number(third));
  const dates = {
    "day-first": calendarDate(third, Number(second), Number(first)),
    "month-first": calendarDate(third, Number(first), Number(second)),
    "year-first": third.length <= 2 ? calendarDate(first, Number(second), Number(third)) : null,
  };
  const orders = DAY_ORDERS.filter((order) => dates[order]);
  const guess = orders[0] && dates[orders[0]];
  // A version or a section, such as 10.2.1, would otherwise pass for a date that begins with its year.
  const isPadded = second.length + third.length === 4;
  if (!guess || (orders[0] === "year-first" && !isPadded)) return null;
  const under = (order: DayOrder) => dates[order] ?? guess;
  const likely = orders.filter((order, at) => order !== "year-first" || at === 0 || (separator === "-" && isPadded));
  return {
    "day-first": under("day-first"),
    "month-first": under("month-first"),
    "year-first": under("year-first"),
    orders,
    ambiguous: likely.some((order) => !isSameDate(under(order), guess)),
    proves: likely.length === 1 ? likely[0] : null,
    shortYear: third.length === 2,
  };
}

const isSameDate = (a: CalendarDate, b: CalendarDate): boolean =>
  a.year === b.year && a.month === b.month && a.day === b.day;

const FILLERS = new Set(["st", "nd", "rd", "th", "er", "º", "o", "of", "day", "the", "de", "del", "г"]);

function readWords(text: string): PrintedDate | null {
  const parts = (text.match(/\d+|[\p{L}\p{M}]+/gu) ?? []).filter((part) => !FILLERS.has(part.toLowerCase()));
  const numbers = parts.filter((part) => /^\d/.test(part));
  if (parts.length !== 3 || numbers.length !== 2 || parts[2] !== numbers[1]) return null;
  const name = parts[0] === numbers[0] ? parts[1] : parts[0];
  const month = readMonth(name);
  const [day, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  const date = month && day.length <= 2 ? inAnyOrder(year, month, Number(day)) : null;
  return date && { ...date, months: monthsByName().get(bare(name)) };
}

const DIGITS = /^(\d{4}|\d{1,2}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{1,2})(?:\.|[T ]00:00(?::00(?:\.0+)?)?Z?)?$/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]$/;
const LONGEST = 48;

/** Reads a text that is one whole date, in digits or with a month's name in any of some twenty languages. */
export function readDate(text: string): PrintedDate | null {
  if (text.length < 6 || text.length > LONGEST) return null;
  const plain = plainFigures(text).trim();
  const digits = DIGITS.exec(plain);
  if (digits) return readDigits(digits[1], digits[3], digits[4], digits[2]);
  const eastAsian = EAST_ASIAN.exec(plain);
  return eastAsian ? inAnyOrder(eastAsian[1], Number(eastAsian[2]), Number(eastAsian[3])) : readWords(plain);
}

/** The orders that fit the most of these dates: all of them when the dates do not tell. */
export function fittingOrders(dates: PrintedDate[]): DayOrder[] {
  const fits = DAY_ORDERS.map((order) => dates.filter(({ orders }) => orders.includes(order)).length);
  return DAY_ORDERS.filter((_, at) => fits[at] === Math.max(...fits));
}

/** The order that these dates show, or null when they do not tell. */
export function inferDayOrder(dates: (PrintedDate | null)[]): DayOrder | null {
  const known = dates.filter((date) => date !== null);
  const orders = fittingOrders(known);
  const shown = orders.length === 1 ? orders : orders.filter((order) => known.some(({ proves }) => proves === order));
  return shown.length === 1 ? shown[0] : null;
}

const englishMonths = once(() => monthName("en", "long"));
const twoDigits = (number: number) => String(number).padStart(2, "0");

const PARTS: Record<string, (date: CalendarDate) => string> = {
  YYYY: ({ year }) => String(year),
  YY: ({ year }) => twoDigits(year % 100),
  MMMM: ({ month }) => englishMonths()[month - 1],
  MMM: ({ month }) => englishMonths()[month - 1].slice(0, 3),
  MM: ({ month }) => twoDigits(month),
  M: ({ month }) => String(month),
  DD: ({ day }) => twoDigits(day),
  D: ({ day }) => String(day),
};
const PART = new RegExp(`(${Object.keys(PARTS).join("|")})`);

/** A pattern's fixed texts, with a part between each two. One pattern mostly serves many dates in a row. */
let last = { pattern: "", pieces: [""] };

/** Writes a date by a pattern such as `YYYY-MM-DD`, `M/D/YY` or `D MMMM YYYY`. */
export function writeDate(date: CalendarDate, pattern = "YYYY-MM-DD"): string {
  if (pattern !== last.pattern) last = { pattern, pieces: pattern.split(PART) };
  const { pieces } = last;
  let text = pieces[0];
  for (let at = 1; at < pieces.length; at += 2) text += PARTS[pieces[at]](date) + pieces[at + 1];
  return text;
}
