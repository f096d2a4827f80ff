import { maxBy, range, uniq, uniqBy } from "es-toolkit";
import { type DayOrder, readDate } from "@/lib/values/dates";
import { daysOf, FUNCTIONS } from "@/lib/values/formula-functions";
import {
  apply,
  combine,
  distinct,
  hasPrinted,
  type Inputs,
  type Numeric,
  type Rows,
  shifted,
  support,
  type Textual,
  usesPrinted,
  votes,
} from "./terms";

const ORDERS: Record<DayOrder, string> = { "year-first": "YMD", "month-first": "MDY", "day-first": "DMY" };
const WIDTHS: Record<string, string[]> = { Y: ["YYYY", "YY"], M: ["MM", "M", "MMM", "MMMM"], D: ["DD", "D"] };
const PART = /\d+|\p{L}+/gu;

type Reading = { pattern: string; isUpper: boolean; days: (number | null)[] };

function daysIn(label: string, parts: string[], order: DayOrder): number | null {
  const runTogether = new RegExp(`^${parts.map((part) => `(\\d{${part.length}})`).join("")}$`).exec(label);
  const date = readDate(runTogether ? runTogether.slice(1).join("-") : label);
  return date && daysOf(date[order]);
}

/** The ways of writing whole dates that give most of the labels back. There are several if the labels do not tell. */
function readingsOf(labels: string[]): Reading[] {
  const shapes = labels.map((label) => label.split(PART));
  const gaps = maxBy(shapes, (shape) => shapes.filter((other) => other.join() === shape.join()).length) ?? [];
  if (gaps.length !== 2 && gaps.length !== 4) return [];
  const [first, second] = gaps.length === 4 ? gaps.slice(1, 3) : ["", ""];
  const readings = Object.entries(ORDERS).flatMap(([order, [a, b, c]]) =>
    WIDTHS[a].flatMap((x) =>
      WIDTHS[b].flatMap((y) =>
        WIDTHS[c].map((z) => {
          const pattern = x + first + y + second + z;
          const days = labels.map((label) => daysIn(label, [x, y, z], order as DayOrder));
          const written = days.map((each) => each !== null && String(FUNCTIONS.date.run(each, pattern)));
          const fits = labels.filter(
            (label, at) => written[at] && label.toUpperCase() === written[at].toUpperCase(),
          ).length;
          return {
            pattern,
            isUpper: labels.filter((label) => /\p{Lu}{3}/u.test(label)).length > labels.length / 2,
            days,
            fits,
          };
        }),
      ),
    ),
  );
  const most = Math.max(...readings.map(({ fits }) => fits));
  // Whoever pads the month pads the day, so M/D and MM/DD come first where the labels do not tell.
  const isMixed = ({ pattern }: Reading) => Number(pattern.includes("MM") !== pattern.includes("DD"));
  const best = readings.filter(({ fits }) => fits === most).sort((a, b) => isMixed(a) - isMixed(b));
  return most < labels.length / 2 ? [] : best.slice(0, 3);
}

const PERIODS = ["week", "month", "quarter", "year"];
const USUAL_DAYS = [1, 7, 10, 14, 15, 21, 28, 30, 45, 60, 90];
const MONTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, -1, -2, -3, -6];

const snapped = (date: Numeric): Numeric[] => [
  ...PERIODS.flatMap((period) => [apply("startOf", date, period), apply("endOf", date, period)]),
  ...[1, 2, 3, 4, 5, 6, 7].map((day) => apply("nextWeekday", date, day)),
  apply("addWorkdays", date, 0),
];

export const usualShifts = (date: Numeric): Numeric[] => [
  ...USUAL_DAYS.map((days) => shifted(date, days)),
  ...MONTHS.map((months) => apply("addMonths", date, months)),
];

function movesOf(date: Numeric, { numbers, durations, dates }: Inputs, isPrinted: boolean): Numeric[] {
  const byFields = [
    ...durations.map((duration) => apply("addDuration", date, duration)),
    ...durations.map((duration) => combine(date, "-", apply("inDays", duration))),
    ...numbers.flatMap((number) => [
      combine(date, "+", number),
      combine(date, "-", number),
      apply("addMonths", date, number),
    ]),
  ];
  if (isPrinted && !usesPrinted(date)) return byFields.filter(usesPrinted);
  const years = [18, 24, 36, 48, 60, 72, 84, 120, -12].map((months) => apply("addMonths", date, months));
  const simple = [date, ...byFields, ...usualShifts(date), ...years, ...snapped(date)];
  if (isPrinted) return simple;
  const spans = dates.filter((other) => other !== date).map((other) => combine(other, "-", date));
  const monthEnd = (cutOff: number, months: number) =>
    apply("endOf", apply("addMonths", shifted(date, -cutOff), months), "month");
  return [
    ...simple,
    ...usualShifts(date).flatMap(snapped),
    ...range(1, 31).flatMap((count) => [apply("addWorkdays", date, count), apply("addWorkdays", date, -count)]),
    // So many days later, and then off a weekend: on to Monday, or back to Friday.
    ...range(0, 91).flatMap((days) => [
      apply("addWorkdays", shifted(date, days), 0),
      apply("addWorkdays", shifted(date, days + 1), -1),
    ]),
    ...[5, 10, 15, 20, 25].flatMap((cutOff) => [1, 2, 3].map((months) => monthEnd(cutOff, months))),
    ...[1, 2, 3, 5, 6, 7, 10].map((count) => apply("endOf", apply("addMonths", date, 12 * count), "year")),
    ...spans.flatMap((span) => [
      combine(date, "-", span),
      ...(["floor", "ceil"] as const).map((way) => combine(date, "+", apply(way, combine(span, "/", 2)))),
    ]),
  ];
}

/** Formulas for labels that are whole dates: another date, moved by days, months or a field, or to the edge of a period. */
export function dateRules(inputs: Inputs, rows: Rows): Textual[] {
  const labels = uniq(rows.labels.filter((label) => label !== null));
  const readings = readingsOf(labels);
  if (readings.length === 0) return [];
  const isPrinted = hasPrinted(inputs);
  const moves = distinct(inputs.dates.flatMap((date) => movesOf(date, inputs, isPrinted)));
  return readings.flatMap(({ pattern, isUpper, days }) => {
    const wanted = rows.labels.map((label) => (label === null ? null : days[labels.indexOf(label)]));
    const gapAt = ({ values }: Numeric, row: number) =>
      values[row] === null || wanted[row] === null ? null : wanted[row] - values[row];
    const scored = moves
      .flatMap((move) => votes(rows, (row) => gapAt(move, row)).map((gap) => shifted(move, gap)))
      .map((term) => ({ term, score: 8 * support(rows, (row) => gapAt(term, row) === 0) - term.bits }))
      .sort((a, b) => b.score - a.score);
    return uniqBy(scored, ({ term }) => wanted.map((_, row) => gapAt(term, row) === 0).join())
      .slice(0, 200)
      .map(({ term }) => ({ ...apply<string | null>("date", term, pattern), bits: term.bits }))
      .map((term) => (isUpper ? apply<string | null>("upper", term) : term));
  });
}
