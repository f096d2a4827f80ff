import { compact, intersection, sortBy, uniq } from "es-toolkit";
import { dayOrdersOf } from "@/lib/learning/spans/candidates";
import { decimalMarkOf } from "@/lib/learning/spans/number-spans";
import type { ParsedNumber, Span } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { hasThousandths } from "@/lib/values/currencies";
import type { CalendarDate, DayOrder, PrintedDate } from "@/lib/values/dates";
import { withSign } from "@/lib/values/numbers";
import { type Conventions, PLAIN_SIGNS } from "./conventions";

export type Meaning = { date: CalendarDate } | { digits: string; currency: string; unit?: string };

/** What a date or a number most likely means, and what else it may, each with the question that is open. */
export type Interpretation = { meaning: Meaning; others: { meaning: Meaning; question: string }[] };

/** What the labels or the config say about reading a field. */
export type Notation = { dayOrder: DayOrder | null; conventions: Conventions };

/** The years that are taken for usual where no label gives one. */
const USUAL_YEARS = [2000, 2030];
/** A century is settled when it puts the year this near the usual ones, and the next best this much further away. */
const CENTURY = { within: 30, lead: 25 };
/** The labels' order is doubted where another puts the year this much nearer to theirs. */
const YEARS_NEARER = 5;

/** Narrows some options to those that are preferred, unless that leaves none. */
function narrowed<T>(options: readonly T[], preferred: readonly T[]): readonly T[] {
  const both = intersection(options, preferred);
  return both.length > 0 ? both : options;
}

/** A state before a ZIP code, or a North American phone number, in a document that has no decimal commas. */
const isAmerican = (doc: TokenizedDoc): boolean =>
  remember(doc, "is American", () => {
    const text = doc.tokens.map(({ term }) => term.text).join(" ");
    return (
      decimalMarkOf(doc) !== "," &&
      /\b[A-Z]{2}[.,]? \d{5}(?:-\d{4})?\b(?! \p{Lu}\p{Ll}+,)|\([2-9]\d\d\) ?\d{3}-\d{4}\b/u.test(text)
    );
  });

function interpretDate(doc: TokenizedDoc, printed: PrintedDate, { dayOrder, conventions }: Notation): Interpretation {
  const { years, languages = [] } = conventions;
  const [earliest, latest] = years ?? USUAL_YEARS;
  const distance = ({ year }: CalendarDate) => Math.max(0, earliest - year, year - latest);
  const { months = {} } = printed;
  const [month, ...otherMonths] = uniq(narrowed(Object.keys(months), languages).map((language) => months[language]));
  /** The date under an order, in each century that it could be in, likeliest first. */
  const under = (order: DayOrder) => {
    const date = { ...printed[order], ...(month && { month }) };
    const dates = (printed.shortYear ? [0, -100, 100] : [0]).map((shift) => ({ ...date, year: date.year + shift }));
    return sortBy(dates, [distance]);
  };

  const byPage = narrowed(printed.orders, dayOrdersOf(doc));
  const byLabels = narrowed(byPage, dayOrder ? [dayOrder] : []);
  const isMonthFirst = conventions.byRegion && byLabels.length > 1 && isAmerican(doc);
  const [date, otherCentury] = under(narrowed<DayOrder>(byLabels, isMonthFirst ? ["month-first"] : [])[0]);
  const isOpen = (order: DayOrder) =>
    byLabels.includes(order) || (years && distance(under(order)[0]) + YEARS_NEARER <= distance(date));
  const isCenturyOpen =
    otherCentury && (distance(date) > CENTURY.within || distance(otherCentury) < distance(date) + CENTURY.lead);
  const other = (each: CalendarDate, question: string) => ({ meaning: { date: each }, question });
  return {
    meaning: { date },
    others: [
      ...byPage.filter(isOpen).map((order) => other(under(order)[0], "the order of day, month and year")),
      ...(isCenturyOpen ? [other(otherCentury, "the century")] : []),
      ...otherMonths.map((each) => other({ ...date, month: each }, "the language of the month's name")),
    ],
  };
}

/** What a number's digits could be, likeliest first. */
function sizesOf(doc: TokenizedDoc, { number }: ParsedNumber, { separators }: Conventions): string[] {
  const { either, currency, digits } = number;
  if (!either) return [digits];
  const mark = decimalMarkOf(doc);
  const byPage = mark ? (mark === either.separator ? "decimal" : "groups") : undefined;
  const byLabels = separators?.[either.separator];
  const byCurrency = hasThousandths(currency) ? "decimal" : undefined;
  const [answer, ...dissent] = uniq(compact([byPage, byLabels, byCurrency] as const));
  // Three decimals are rare, and a point for a comma is a common misreading, so one witness is too few for them.
  const isSettled = answer && dissent.length === 0 && (answer === "groups" || byLabels || (byPage && byCurrency));
  if (isSettled) return [either[answer]];
  const likeliest = currency && !byCurrency && byLabels === "groups" ? either.groups : withSign(digits, false);
  return uniq([likeliest, either.groups, either.decimal]);
}

/** Whether a number could be negative, likeliest first. */
function signsOf({ sign, number }: ParsedNumber, { signs = {} }: Conventions): boolean[] {
  const isMinus = number.value < 0;
  if (!sign && isMinus) return [true];
  // Where the labels make one side of an account negative, the other is positive.
  const opposite = sign === "CR" ? signs.DR : sign === "DR" ? signs.CR : undefined;
  const answer =
    signs[sign ?? "none"] ?? PLAIN_SIGNS?.[sign ?? "none"] ?? (opposite === "negative" ? "positive" : "either");
  if (answer !== "either") return [answer === "negative"];
  return isMinus || sign === "CR" ? [true, false] : [false, true];
}

function interpretNumber(doc: TokenizedDoc, parsed: ParsedNumber, { conventions }: Notation): Interpretation {
  const [size, otherSize] = sizesOf(doc, parsed, conventions);
  const [negative, otherSign] = signsOf(parsed, conventions);
  const meaningOf = (digits: string) => ({ digits, currency: parsed.number.currency, unit: parsed.unit });
  const open: [digits: string | false | undefined, question: string][] = [
    [otherSize && withSign(otherSize, negative), "the meaning of the separator"],
    [otherSign !== undefined && withSign(size, otherSign), "the sign"],
    [!conventions.spacesPart && parsed.partOf, "the extent of the number"],
  ];
  return {
    meaning: meaningOf(withSign(size, negative)),
    others: open.flatMap(([digits, question]) => (digits ? { meaning: meaningOf(digits), question } : [])),
  };
}

/** Settles a printed date or number by the rest of its document, then by the labels. What neither settles stays open. */
export const interpret = (
  doc: TokenizedDoc,
  parsed: NonNullable<Span["parsed"]>,
  notation: Notation,
): Interpretation =>
  "date" in parsed ? interpretDate(doc, parsed.date, notation) : interpretNumber(doc, parsed, notation);
