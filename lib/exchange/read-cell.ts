import { z } from "zod";
import { DAY_ORDERS, type DayOrder, readDate } from "@/lib/values/dates";
import type { Habits } from "@/lib/values/habits";
import type { Json } from "@/lib/values/json";
import { withoutTime } from "@/lib/values/kinds/date";
import { converterOf } from "@/lib/values/kinds/kinds";
import { type DecimalMark, readNumber } from "@/lib/values/numbers";
import { parseJson } from "@/lib/values/parse-json";
import type { Column } from "./columns";
import { BLANK, EMPTY_ROW, FORMULA_ERROR, ILLEGIBLE, UNLABELLED } from "./markers";
import type { SheetCell } from "./sheet";

/** How to read what could be read in two ways. */
export const conventionsSchema = z.object({
  dayOrder: z.enum(DAY_ORDERS).optional(),
  decimalMark: z.enum([".", ","]).optional(),
});
export type Conventions = z.infer<typeof conventionsSchema>;

/** An undefined value is not labelled. `settledBy` names the convention that would mend the problem. */
export type CellReading = { value: Json | undefined } | { problem: string; settledBy?: keyof Conventions };

/** How people write that there is no date or number. */
export const NOTHING = /^(-+|–|—|n\/?a|null|none)$/i;

const CONVENTION = { order: "dayOrder", mark: "decimalMark" } as const;

const kindOf = ({ field }: Column) => (field.kind === "list" || field.choices?.length ? undefined : converterOf(field));

const onlyOne = <Value>(values: (Value | null | undefined)[]) => {
  const proven = new Set(values.filter((value) => value !== null && value !== undefined));
  return proven.size === 1 ? [...proven][0] : undefined;
};

/** What these columns' own cells prove. Cells that contradict each other prove nothing. */
export function provenConventions(columns: { column: Column; cells: SheetCell[] }[]): Conventions {
  const texts = (habit: keyof Habits) =>
    columns.flatMap(({ column, cells }) =>
      kindOf(column)?.settledBy === habit ? cells.filter(({ number }) => number === undefined) : [],
    );
  return {
    dayOrder: onlyOne<DayOrder>(texts("order").map(({ text }) => readDate(withoutTime(text))?.proves)),
    decimalMark: onlyOne<DecimalMark>(texts("mark").map(({ text }) => readNumber(text)?.mark)),
  };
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
export function readCell(column: Column, cell: SheetCell, { dayOrder, decimalMark }: Conventions): CellReading {
  const { field } = column;
  const { fault } = cell;
  const text = cell.text === BLANK || cell.text === EMPTY_ROW ? "" : cell.text;
  if (fault || FORMULA_ERROR.test(text)) return { problem: fault ?? `its formula gives the error ${text}` };
  if (text === UNLABELLED) return { value: undefined };
  if (text === ILLEGIBLE) return { value: ILLEGIBLE };
  if (field.kind === "list") return readListCell(text);
  const kind = kindOf(column);
  if (text === "" || (kind && NOTHING.test(text))) return { value: null };
  const fitted = kind?.readCell?.(cell, field, { order: dayOrder, mark: decimalMark }) ?? { value: text };
  if ("value" in fitted) return fitted;
  return {
    problem: `“${text}” ${fitted.problem}`,
    settledBy: fitted.readings && kind?.settledBy && CONVENTION[kind.settledBy],
  };
}
