import { once } from "es-toolkit";

export type CalendarDate = { year: number; month: number; day: number };
export type DayOrder = "day-first" | "month-first";

/** What a printed date means under each order. The two are equal when it can be read in one way only. */
export type PrintedDate = Record<DayOrder, CalendarDate> & {
  ambiguous: boolean;
  /** The order that an all-digit date proves, as `29/03/20` does. */
  proves: DayOrder | null;
};

const LOCALES = "en de fr es it pt nl sv da nb fi pl cs ro hu tr id ms ru uk el".split(" ");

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

/** Where two languages give one name to different months, the earlier in the list wins. */
const monthsByName = once(() => {
  const months = new Map([["sept", 9]]);
  for (const locale of LOCALES) {
    // Some languages inflect a month's name beside a day.
    for (const names of [monthName(locale, "long"), monthName(locale, "long", "numeric"), monthName(locale, "short")]) {
      for (const [index, name] of names.map(bare).entries()) {
        if (/^\p{L}{3,}$/u.test(name) && !months.has(name)) months.set(name, index + 1);
      }
    }
  }
  return months;
});

export const readMonth = (word: string): number | null => monthsByName().get(bare(word)) ?? null;

/** Two-digit years run from 1969 to 2068, as in POSIX. */
function calendarDate(yearText: string, month: number, day: number): CalendarDate | null {
  if (yearText.length !== 2 && yearText.length !== 4) return null;
  const year = Number(yearText) + (yearText.length === 4 ? 0 : Number(yearText) < 69 ? 2000 : 1900);
  const real = year >= 1600 && year < 2200 && month >= 1 && month <= 12 && day >= 1;
  return real && day <= new Date(Date.UTC(year, month, 0)).getUTCDate() ? { year, month, day } : null;
}

const certain = (date: CalendarDate | null, proves: DayOrder | null = null): PrintedDate | null =>
  date && { "day-first": date, "month-first": date, ambiguous: false, proves };

function readDigits(first: string, second: string, third: string): PrintedDate | null {
  if (first.length === 4) return certain(calendarDate(first, Number(second), Number(third)));
  const dayFirst = calendarDate(third, Number(second), Number(first));
  const monthFirst = calendarDate(third, Number(first), Number(second));
  if (!dayFirst || !monthFirst) return certain(dayFirst ?? monthFirst, dayFirst ? "day-first" : "month-first");
  return { "day-first": dayFirst, "month-first": monthFirst, ambiguous: dayFirst.day !== dayFirst.month, proves: null };
}

const FILLERS = new Set(["st", "nd", "rd", "th", "er", "º", "o", "of", "day", "the", "de", "del", "г"]);

function readWords(text: string): PrintedDate | null {
  const parts = (text.match(/\d+|[\p{L}\p{M}]+/gu) ?? []).filter((part) => !FILLERS.has(part.toLowerCase()));
  const numbers = parts.filter((part) => /^\d/.test(part));
  if (parts.length !== 3 || numbers.length !== 2 || parts[2] !== numbers[1]) return null;
  const month = readMonth(parts[0] === numbers[0] ? parts[1] : parts[0]);
  const [day, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  return month && day.length <= 2 ? certain(calendarDate(year, month, Number(day))) : null;
}

const DIGITS = /^(\d{4}|\d{1,2}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{1,2})(?:\.|[T ]00:00(?::00(?:\.0+)?)?Z?)?$/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]$/;
const LONGEST = 48;

/** Reads a text that is one whole date, in digits or with a month's name in any of some twenty languages. */
export function readDate(text: string): PrintedDate | null {
  if (text.length < 6 || text.length > LONGEST) return null;
  const plain = text.normalize("NFKC").trim();
  const digits = DIGITS.exec(plain);
  if (digits) return readDigits(digits[1], digits[3], digits[4]);
  const eastAsian = EAST_ASIAN.exec(plain);
  return eastAsian ? readDigits(eastAsian[1], eastAsian[2], eastAsian[3]) : readWords(plain);
}

/** The order that most of these dates prove, or null when they do not tell. */
export function inferDayOrder(dates: Iterable<PrintedDate | null>): DayOrder | null {
  let points = 0;
  for (const date of dates) if (date?.proves) points += date.proves === "day-first" ? 1 : -1;
  return points === 0 ? null : points > 0 ? "day-first" : "month-first";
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
const PART = new RegExp(Object.keys(PARTS).join("|"), "g");

/** Writes a date by a pattern such as `YYYY-MM-DD`, `M/D/YY` or `D MMMM YYYY`. */
export const writeDate = (date: CalendarDate, pattern = "YYYY-MM-DD"): string =>
  pattern.replace(PART, (part) => PARTS[part](date));
