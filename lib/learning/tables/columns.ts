import { z } from "zod";
import { type LearnerSettings, writingSchema } from "@/lib/config/learner-settings";
import type { Sense } from "@/lib/learning/features/sense";
import { chooseCandidateType } from "@/lib/learning/fields/choose-candidate-type";
import { describedWriting } from "@/lib/learning/fields/described-writing";
import { commonest } from "@/lib/learning/fields/learn-field";
import { couldBeMisread } from "@/lib/learning/fields/misreadings";
import { learnWriting, type Printed, printedOf, writeValue } from "@/lib/learning/fields/writing";
import { agreed, conventionsSchema, learnConventions, orderShownBy } from "@/lib/learning/notation/conventions";
import type { Notation } from "@/lib/learning/notation/interpret";
import { numberKeys } from "@/lib/learning/spans/number-spans";
import type { Span } from "@/lib/learning/spans/span";
import type { Field, ListField, ValueField } from "@/lib/schema/schema";
import { DAY_ORDERS, type PrintedDate, readDate, writeDate } from "@/lib/values/dates";
import { isBlank, type Json, type Scalar } from "@/lib/values/json";
import { convertPrinted, KINDS, soughtAs, valueKindSchema } from "@/lib/values/kinds/kinds";
import { readNumber, withSign } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";
import { type CellCandidate, printedText } from "./cells";
import type { Grid } from "./grid-types";

/** How one value of each row is found and written. */
export const columnSchema = z.strictObject({
  names: z.array(z.string()),
  kind: z.enum(["text", "date", "number", "choice"]),
  choices: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
  isJsonNumber: z.boolean(),
  /** The kind of field into whose own form its text is converted. */
  convertsTo: valueKindSchema.optional(),
  writing: writingSchema,
  /** How to read 03/04/20 where its document does not tell. */
  dayOrder: z.enum(DAY_ORDERS).nullable(),
  conventions: conventionsSchema,
  /** Whether the labels show that every row has a value for it. */
  isAlwaysFilled: z.boolean(),
  /** Whether some of its numbers are printed without their minus sign, as in a column of debits. */
  negates: z.boolean(),
  /** The texts that many of its labels have. */
  usual: z.array(z.string()),
});
export type Column = z.infer<typeof columnSchema>;

type Part<T> = { names: string[]; field: T };

/** The single values and the lists in a row, through any groups. */
export function partsOf(field: Field, names: string[] = []): { values: Part<ValueField>[]; lists: Part<ListField>[] } {
  if (field.kind === "list") return { values: [], lists: [{ names, field }] };
  if (field.kind !== "group") return { values: [{ names, field }], lists: [] };
  const parts = field.fields.map((inner) => partsOf(inner, [...names, inner.name]));
  return { values: parts.flatMap(({ values }) => values), lists: parts.flatMap(({ lists }) => lists) };
}

/** `typesNumbers`: the schema gives other columns a numeric type, so one that is a string is meant as text. */
type Known = { sense: Sense; typesNumbers: boolean; labels: (Json | undefined)[] };

function kindOf(field: ValueField, { sense, typesNumbers }: Known, texts: string[]): Column["kind"] {
  const sought = soughtAs(field);
  if (sought === "kind") return "text";
  if (sought && (field.kind !== "choice" || field.choices?.length)) return sought;
  if (texts.length === 0) {
    const { as } = chooseCandidateType({ field, naming: sense, labels: [], settings: {} });
    return as === "date" || (as === "number" && !typesNumbers) ? as : "text";
  }
  if (texts.filter(readDate).length * 2 > texts.length) return "date";
  // Whole numbers may be codes, unless the name says that they count something.
  const isFigure = (text: string) => (sense.holds === "number" ? readNumber(text) : readNumber(text)?.decimals);
  return texts.filter(isFigure).length * 2 > texts.length ? "number" : "text";
}

const USUAL = { leastRows: 3, most: 50 };

const usualTexts = (texts: string[]): string[] =>
  commonest(texts)
    .filter(([text, count]) => count >= USUAL.leastRows && /\p{L}/u.test(text))
    .slice(0, USUAL.most)
    .map(([text]) => text);

/** What the schema and the labels' own texts say of a column. */
export function columnOf({ names, field }: Part<ValueField>, known: Known): Column {
  const { labels, sense } = known;
  const about = field.description ?? "";
  const texts = labels.filter((label) => !isBlank(label)).map(String);
  const kind = kindOf(field, known, texts);
  const choices =
    field.kind === "boolean" ? [true, false] : field.choices?.map((each) => (field.type ? Number(each) : each));
  return {
    names,
    kind,
    choices,
    isJsonNumber: field.type !== undefined,
    ...(soughtAs(field) === "kind" && KINDS[field.kind].converts(field) && { convertsTo: field.kind }),
    writing: describedWriting(field, field.name, about, sense),
    dayOrder: null,
    conventions: {},
    isAlwaysFilled: texts.length > 0 && texts.length === labels.length,
    usual: kind === "text" ? usualTexts(texts) : [],
    negates:
      kind === "number" &&
      (texts.length > 0 ? texts.some((text) => (readNumber(text)?.value ?? 0) < 0) : /\bnegative\b/i.test(about)),
  };
}

/** Without the century, which may have been guessed. */
const dateKeys = (date: PrintedDate, orders = date.orders) => orders.map((order) => writeDate(date[order], "YY-MM-DD"));

/** What a label could mean, to be met by one of `cellKeys`. */
export function labelKeys({ kind, convertsTo }: Column, label: Json | undefined): string[] {
  const text = (convertsTo && KINDS[convertsTo].print?.(String(label))) ?? String(label);
  const date = kind === "date" && readDate(text);
  if (date) return dateKeys(date, date.ambiguous ? date.orders : date.orders.slice(0, 1));
  const marks = typeof label === "number" ? (["."] as const) : ([".", ","] as const);
  return kind === "number" ? marks.flatMap((mark) => readNumber(text, mark)?.digits ?? []) : [foldText(text)];
}

/** What a cell says, with the minus sign that its place implies. */
function parsedOf({ span, negated }: CellCandidate): Span["parsed"] {
  const parsed = span?.parsed;
  if (!negated || !parsed || !("number" in parsed)) return parsed;
  const { digits, value } = parsed.number;
  return { ...parsed, number: { ...parsed.number, digits: withSign(digits, true), value: -value } };
}

export function cellKeys(cell: CellCandidate): string[] {
  const parsed = parsedOf(cell);
  if (!parsed) return [cell.runs.flat().reduce((text, { term }) => text + term.folded, "")];
  return "number" in parsed ? numberKeys(parsed) : dateKeys(parsed.date);
}

const printedIn = ({ doc }: Grid, cell: CellCandidate, notation: Notation): Printed =>
  cell.span
    ? printedOf(doc, { ...cell.span, parsed: parsedOf(cell) }, notation)
    : { text: printedText(cell), beforeFullStop: false };

/** The same for texts that differ only in characters that look the same in print. */
const outlineOf = (text: string) => text.replace(/[Il1]/g, "|").replaceAll("O", "0");

/** Many typefaces print I and l alike, so OCR can be sure and wrong about them. It must have doubted a 1 or a 0. */
function mended(text: string, { runs }: CellCandidate, usual: string[]): string {
  if (usual.includes(text)) return text;
  const fits = (label: string) =>
    label.replaceAll("I", "l") === text.replaceAll("I", "l") || couldBeMisread(runs.flat(), foldText(label));
  return usual.find((label) => outlineOf(label) === outlineOf(text) && fits(label)) ?? text;
}

/** A cell's value, and the reasons to doubt how it is read. */
export function writeCell(grid: Grid, column: Column, cell: CellCandidate): { value: Scalar; doubts: string[] } {
  if (column.convertsTo) return convertPrinted(column.convertsTo, printedText(cell));
  const { value, doubts } = writeValue(printedIn(grid, cell, column), column.writing, column.isJsonNumber);
  if (typeof value !== "string") return { value, doubts };
  const isScanned = cell.runs[0][0].phrase.line.page.readBy === "ocr";
  return { value: (isScanned ? mended(value, cell, column.usual) : value) || null, doubts };
}

export type LabelledCell = { grid: Grid; cell: CellCandidate; label: Scalar };

/** The column with the notation that its labels show, and the way of writing that gives the most of them from their cells. */
export function withWriting(column: Column, cells: LabelledCell[], settings: LearnerSettings): Column {
  // The ranker learns the signs that a cell's place implies.
  const sightings = cells.flatMap(({ grid, cell, label }) =>
    cell.negated ? [] : { doc: grid.doc, parsed: cell.span?.parsed, label },
  );
  const dayOrder = settings.dayOrder ?? agreed(sightings.flatMap((each) => orderShownBy(each) ?? [])) ?? null;
  const notation = { dayOrder, conventions: learnConventions(sightings) };
  const pairs = cells.map(({ grid, cell, label }) => ({
    printed: printedIn(grid, cell, notation),
    label: String(label),
  }));
  const writing = learnWriting(column.isJsonNumber || column.convertsTo ? [] : pairs, {
    ...column.writing,
    ...settings.write,
  });
  return { ...column, ...notation, writing };
}
