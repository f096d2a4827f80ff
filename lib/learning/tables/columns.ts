import type { LearnerSettings, Writing } from "@/lib/config/learner-settings";
import { namingOf } from "@/lib/learning/features/names";
import { chooseReading } from "@/lib/learning/fields/choose-reading";
import { commonest } from "@/lib/learning/fields/learn-field";
import { learnWriting, type Printed, write } from "@/lib/learning/fields/writing";
import { dayOrderOf } from "@/lib/learning/spans/candidates";
import { spanText } from "@/lib/learning/spans/span";
import type { Field, ListField, ValueField } from "@/lib/schema/schema";
import { type DayOrder, inferDayOrder, readDate, writeDate } from "@/lib/values/dates";
import { isBlank, type Json, type Scalar } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";
import { type Cell, type CellKind, printedText } from "./cells";
import type { Grid } from "./grid";

/** How one value of each row is found and written. */
export type Column = {
  names: string[];
  kind: CellKind | "choice";
  choices?: Scalar[];
  isJsonNumber?: boolean;
  writing: Writing;
  /** How to read 03/04/20 where its document does not tell. */
  dayOrder: DayOrder | null;
  /** Whether the labels show that every row has a value for it. */
  isAlwaysFilled: boolean;
  /** Whether some of its numbers are printed without their minus sign, as in a column of debits. */
  negates?: boolean;
  /** The texts that many of its labels have. */
  usual: string[];
};

type Part<T> = { names: string[]; field: T };

/** The single values and the lists in a row, through any groups. */
export function partsOf(field: Field, names: string[] = []): { values: Part<ValueField>[]; lists: Part<ListField>[] } {
  if (field.kind === "list") return { values: [], lists: [{ names, field }] };
  if (field.kind !== "group") return { values: [{ names, field }], lists: [] };
  const parts = field.fields.map((inner) => partsOf(inner, [...names, inner.name]));
  return { values: parts.flatMap(({ values }) => values), lists: parts.flatMap(({ lists }) => lists) };
}

function kindOf(field: ValueField, texts: string[]): Column["kind"] {
  if (field.kind === "boolean" || (field.kind === "choice" && field.choices?.length)) return "choice";
  if (field.kind === "date") return "date";
  if (field.kind === "number" || field.kind === "amount") return "number";
  if (texts.length === 0) {
    const { as } = chooseReading({ field, naming: namingOf([field.name]), labels: [], settings: {} });
    return as === "date" || as === "number" ? as : "text";
  }
  if (texts.filter(readDate).length * 2 > texts.length) return "date";
  return texts.filter((text) => readNumber(text)?.decimals).length * 2 > texts.length ? "number" : "text";
}

const USUAL = { leastRows: 3, most: 50 };

const usualTexts = (texts: string[]): string[] =>
  commonest(texts)
    .filter(([text, count]) => count >= USUAL.leastRows && /\p{L}/u.test(text))
    .slice(0, USUAL.most)
    .map(([text]) => text);

/** What the schema and the labels' own texts say of a column. */
export function columnOf({ names, field }: Part<ValueField>, labels: (Json | undefined)[]): Column {
  const texts = labels.filter((label) => !isBlank(label)).map(String);
  const kind = kindOf(field, texts);
  const choices =
    field.kind === "boolean" ? [true, false] : field.choices?.map((each) => (field.type ? Number(each) : each));
  return {
    names,
    kind,
    choices,
    isJsonNumber: field.type !== undefined,
    writing: field.format === "date" ? { date: "YYYY-MM-DD" } : {},
    dayOrder: null,
    isAlwaysFilled: texts.length > 0 && texts.length === labels.length,
    usual: kind === "text" ? usualTexts(texts) : [],
    negates: kind === "number" && texts.some((text) => (readNumber(text)?.value ?? 0) < 0),
  };
}

/** What a label could mean, to be met by one of `cellKeys`. */
export function labelKeys({ kind }: Column, label: Json | undefined): string[] {
  const text = String(label);
  const date = kind === "date" && readDate(text);
  if (date) return [writeDate(date["day-first"]), writeDate(date["month-first"])];
  if (kind === "number") return [".", ","].flatMap((mark) => readNumber(text, mark === "." ? "." : ",")?.digits ?? []);
  return [foldText(text)];
}

const withSign = (digits: string, negated?: boolean) => (negated ? `-${digits}` : digits);

export function cellKeys({ span, runs, negated }: Cell): string[] {
  if (!span?.reading) return [runs.flat().reduce((text, { term }) => text + term.folded, "")];
  if ("number" in span.reading) return [withSign(span.reading.number.digits, negated)];
  return [writeDate(span.reading.date["day-first"]), writeDate(span.reading.date["month-first"])];
}

function printedOf({ sheet }: Grid, cell: Cell, usualOrder: DayOrder | null): Printed {
  const { span, negated } = cell;
  let reading = span?.reading;
  if (reading && "number" in reading)
    reading = { number: { ...reading.number, digits: withSign(reading.number.digits, negated) } };
  const dayOrder = reading && "date" in reading ? (dayOrderOf(sheet) ?? usualOrder) : null;
  return { text: span ? spanText(sheet, span) : printedText(cell), reading, beforeFullStop: false, dayOrder };
}

/** The same for texts that differ only in characters that look the same in print. */
const outlineOf = (text: string) => text.replace(/[Il1]/g, "|").replaceAll("O", "0");

/** OCR cannot tell I from l or O from 0, but the labels can. */
const mended = (text: string, usual: string[]): string =>
  usual.includes(text) ? text : (usual.find((each) => outlineOf(each) === outlineOf(text)) ?? text);

export function writeCell(grid: Grid, column: Column, cell: Cell): Scalar {
  const printed = printedOf(grid, cell, column.dayOrder);
  if (column.isJsonNumber && printed.reading && "number" in printed.reading)
    return Number(printed.reading.number.digits);
  const text = write(printed, column.writing);
  return (cell.runs[0][0].phrase.line.page.readBy === "ocr" ? mended(text, column.usual) : text) || null;
}

export type LabelledCell = { grid: Grid; cell: Cell; label: string };

/** The column with the way of writing that gives the most labels from their cells. */
export function withWriting(column: Column, cells: LabelledCell[], settings: LearnerSettings): Column {
  const dates = cells.map(({ cell: { span } }) => (span?.reading && "date" in span.reading ? span.reading.date : null));
  const dayOrder = settings.dayOrder ?? inferDayOrder(dates);
  const pairs = cells.map(({ grid, cell, label }) => ({ printed: printedOf(grid, cell, dayOrder), label }));
  const writing = learnWriting(column.isJsonNumber ? [] : pairs, { ...column.writing, ...settings.write });
  return { ...column, dayOrder, writing };
}
