import { z } from "zod";
import { fitDate } from "@/lib/labels/typed-values";
import type { ValueField } from "@/lib/schema/schema";
import { DAY_ORDERS, type DayOrder, readDate } from "@/lib/values/dates";
import type { Json } from "@/lib/values/json";
import { type DecimalMark, readNumber } from "@/lib/values/numbers";
import { parseJson } from "@/lib/values/parse-json";
import { readBoolean } from "@/lib/values/text";
import type { Column } from "./columns";
import { BLANK, EMPTY_ROW, FORMULA_ERROR, ILLEGIBLE, UNLABELLED } from "./markers";
import { dayOfSerial } from "./serial-dates";
import type { SheetCell } from "./sheet";

/** How to read what could be read in two ways. */
export const conventionsSchema = z.object({
  dayOrder: z.enum(DAY_ORDERS).optional(),
  decimalMark: z.enum([".", ","]).optional(),
});
export type Conventions = z.infer<typeof conventionsSchema>;

/** An undefined value is not labelled. `settledBy` names the convention that would mend the problem. */
export type CellReading = { value: Json | undefined } | { problem: string; settledBy?: keyof Conventions };

/** As a spreadsheet shows a very large or small number. */
export const SCIENTIFIC = /^-?\d(\.\d+)?E[+-]\d{1,2}$/i;

/** How people write that there is no date or number. */
export const NOTHING = /^(-+|–|—|n\/?a|null|none)$/i;

const isIsoDate = ({ field }: Column) => field.kind === "date" && field.format === "date";
const isNumber = ({ field }: Column) => field.kind !== "list" && field.type !== undefined && !field.choices;

const onlyOne = <Value>(values: (Value | null | undefined)[]) => {
  const proven = new Set(values.filter((value) => value !== null && value !== undefined));
  return proven.size === 1 ? [...proven][0] : undefined;
};

/** What these columns' own cells prove. Cells that contradict each other prove nothing. */
export function provenConventions(columns: { column: Column; cells: SheetCell[] }[]): Conventions {
  const texts = (wanted: (column: Column) => boolean) =>
    columns.flatMap(({ column, cells }) => (wanted(column) ? cells.filter(({ number }) => number === undefined) : []));
  return {
    dayOrder: onlyOne<DayOrder>(texts(isIsoDate).map(({ text }) => readDate(withoutTime(text))?.proves)),
    decimalMark: onlyOne<DecimalMark>(texts(isNumber).map(({ text }) => readNumber(text)?.mark)),
  };
}

/** A spreadsheet writes a time after the date when the cell's format has one. */
const withoutTime = (text: string) => text.replace(/(,? |T)\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?$/i, "");

function readDateCell({ text, day = dayOfSerial(Number(text)) }: SheetCell, { dayOrder }: Conventions): CellReading {
  if (day) return { value: day };
  const fitted = fitDate(withoutTime(text), dayOrder);
  return "value" in fitted
    ? fitted
    : { problem: `“${text}” ${fitted.problem}`, settledBy: fitted.readings && "dayOrder" };
}

function readNumberCell(field: ValueField, text: string, { decimalMark }: Conventions): CellReading {
  if (SCIENTIFIC.test(text)) return { value: Number(text) };
  const number = readNumber(text, decimalMark);
  if (!number) return { problem: `“${text}” is not a number` };
  if (!number.ambiguous || decimalMark) return { value: number.value };
  const readings = [number.value, readNumber(text, ",")?.value ?? number.value];
  if (field.type === "integer") return { value: Math.max(...readings) };
  return { problem: `“${text}” could mean ${readings.join(" or ")}`, settledBy: "decimalMark" };
}

function readListCell(text: string): CellReading {
  if (!text.startsWith("["))
    return {
      value: text
        .split(/[;\n]/)
        .map((item) => item.trim())
        .filter(Boolean),
    };
  try {
    return { value: parseJson(text, "The list") };
  } catch {
    return { problem: "the list is not valid JSON" };
  }
}

/** Text is kept as it is written. Only a field with a type or a format of its own has its values rewritten. */
export function readCell(column: Column, cell: SheetCell, conventions: Conventions): CellReading {
  const { field } = column;
  const { number, fault } = cell;
  const text = cell.text === BLANK || cell.text === EMPTY_ROW ? "" : cell.text;
  if (fault || FORMULA_ERROR.test(text)) return { problem: fault ?? `its formula gives the error ${text}` };
  if (text === UNLABELLED) return { value: undefined };
  if (text === ILLEGIBLE) return { value: ILLEGIBLE };
  if (field.kind === "list") return readListCell(text);
  const isTyped = isIsoDate(column) || isNumber(column) || field.kind === "boolean";
  if (text === "" || (isTyped && NOTHING.test(text))) return { value: null };
  if (isIsoDate(column)) return readDateCell(cell, conventions);
  if (isNumber(column)) return number === undefined ? readNumberCell(field, text, conventions) : { value: number };
  return { value: field.kind === "boolean" ? (readBoolean(text) ?? text) : text };
}
