import { countBy, intersection, mapValues, maxBy } from "es-toolkit";
import { z } from "zod";
import { dayOrdersOf } from "@/lib/learning/spans/candidates";
import { datesMatch } from "@/lib/learning/spans/locate";
import { type ParsedNumber, SIGN_MARKS, type SignMark, type Span } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { readPrintedDate } from "@/lib/learning/spans/value-spans";
import type { DayOrder, PrintedDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";

/** What a field's labels show about the notations that a page can leave open. What they do not show is absent. */
export const conventionsSchema = z
  .strictObject({
    /** The earliest and the latest year. */
    years: z.tuple([z.int(), z.int()]),
    /** Whether an order of day and month that nothing settles is guessed from where the document is from. */
    byRegion: z.boolean(),
    /** The languages that the months' names could all be in. */
    languages: z.array(z.string()),
    /** What a point or a comma does before three last digits. */
    separators: z.partialRecord(z.enum([".", ","]), z.enum(["groups", "decimal"])),
    /** What each mark of a sign, or having none, makes a number. */
    signs: z.partialRecord(z.enum([...SIGN_MARKS, "none"]), z.enum(["negative", "positive", "either"])),
    /** Whether a space between digits parts two numbers. */
    spacesPart: z.boolean(),
  })
  .partial();
export type Conventions = z.infer<typeof conventionsSchema>;

/** A label, and the place where its document prints it. */
export type Sighting = { doc: TokenizedDoc; parsed: Span["parsed"]; label: Scalar };

/** Labels have slips, so a few that disagree do not unsettle the rest. */
const NEARLY_ALL = 0.9;

/** The answer that nearly all of these give. */
export function agreed<Answer extends string>(answers: Answer[]): Answer | undefined {
  const counts = countBy(answers, (answer) => answer);
  const commonest = maxBy(answers, (answer) => counts[answer]);
  return commonest && counts[commonest] >= NEARLY_ALL * answers.length ? commonest : undefined;
}

/** The order that a document's dates must have, for the printed one to mean what its label says. */
export function orderShownBy({ doc, parsed, label }: Sighting): DayOrder | null {
  if (!parsed || !("date" in parsed)) return null;
  const wanted = readPrintedDate(String(label));
  const fits = (order: DayOrder) =>
    !wanted ||
    wanted.ambiguous ||
    (parsed.date.orders.includes(order) && datesMatch(parsed.date, order, wanted[wanted.orders[0]]));
  const orders = dayOrdersOf(doc).filter(fits);
  return orders.length === 1 ? orders[0] : null;
}

function dateConventions(dates: { date: PrintedDate; label: Scalar }[]): Conventions {
  const years = dates.flatMap(({ label }) => {
    const wanted = readPrintedDate(String(label));
    return wanted && !wanted.shortYear ? wanted["day-first"].year : [];
  });
  const named = dates.flatMap(({ date }) => (date.months ? [Object.keys(date.months)] : []));
  const languages = named.reduce((common, each) => intersection(common, each), named[0] ?? []);
  return {
    ...(years.length > 0 && { years: [Math.min(...years), Math.max(...years)] }),
    ...(languages.length > 0 && { languages }),
  };
}

type LabelledNumber = ParsedNumber & { label: Scalar };

function separatorShownBy({ number, label }: LabelledNumber): Conventions["separators"] {
  const { either, mark, decimals } = number;
  if (mark) return { [mark === "." ? "," : "."]: "groups", ...(decimals > 2 && { [mark]: "decimal" }) };
  const wanted = readNumber(String(label));
  // A label that was copied from the page as text leaves the same question open.
  if (!either || !wanted || (wanted.ambiguous && typeof label !== "number")) return {};
  return { [either.separator]: Math.abs(wanted.value) === Number(either.groups) ? "groups" : "decimal" };
}

/** What each mark makes a number when the labels say nothing. A mark that is not here proves nothing by itself. */
export const PLAIN_SIGNS: Conventions["signs"] = { minus: "negative", brackets: "negative", none: "positive" };

function signConventions(numbers: LabelledNumber[]): Conventions["signs"] {
  const shown: Partial<Record<SignMark | "none", ("negative" | "positive")[]>> = {};
  for (const { sign = "none" as const, label } of numbers) {
    const value = readNumber(String(label))?.value;
    if (value) shown[sign] = [...(shown[sign] ?? []), value < 0 ? "negative" : "positive"];
  }
  return mapValues(shown, (answers = [], mark) => {
    const [answer, plain] = [agreed(answers), PLAIN_SIGNS?.[mark]];
    // One label against the plain meaning may be a slip.
    return !answer || (plain && plain !== answer && answers.length === 1) ? "either" : answer;
  });
}

function numberConventions(numbers: LabelledNumber[]): Conventions {
  const shown = numbers.map(separatorShownBy);
  const separators = ([".", ","] as const).flatMap((separator) => {
    const answer = agreed(shown.flatMap((each) => each?.[separator] ?? []));
    return answer ? [[separator, answer]] : [];
  });
  return {
    separators: Object.fromEntries(separators),
    signs: signConventions(numbers),
    spacesPart: numbers.some(({ partOf }) => partOf),
  };
}

export function learnConventions(sightings: Sighting[]): Conventions {
  const dates = sightings.flatMap(({ parsed, label }) => (parsed && "date" in parsed ? { ...parsed, label } : []));
  const numbers = sightings.flatMap(({ parsed, label }) =>
    parsed && "number" in parsed && !parsed.unit ? { ...parsed, label } : [],
  );
  return { byRegion: true, ...dateConventions(dates), ...(numbers.length > 0 && numberConventions(numbers)) };
}
