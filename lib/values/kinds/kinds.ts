import { z } from "zod";
import type { Scalar } from "@/lib/values/json";
import { boolean } from "./boolean";
import { choice } from "./choice";
import { date } from "./date";
import { duration } from "./duration";
import type { Kind, Storage } from "./kind";
import { amount, number } from "./number";
import { percent } from "./percent";
import { question, text, transcript } from "./text";

/** In the order of the field editor. Schemas store these names. */
export const KINDS = {
  text,
  date,
  number,
  amount,
  percent,
  duration,
  boolean,
  choice,
  question,
  transcript,
} satisfies Record<string, Kind>;

export type ValueKind = keyof typeof KINDS;
export const valueKindSchema = z.enum(Object.keys(KINDS) as ValueKind[]);

type Kinded = Storage & { kind: ValueKind };

/** The kind that a field has when its JSON Schema names none. */
export const impliedKind = (storage: Storage): ValueKind =>
  valueKindSchema.options.find((name) => KINDS[name].isImplied(storage)) ?? "text";

/** The kind in whose form a field keeps its values, if any. A JSON Schema may give a type or a format to any kind. */
export const converterOf = (field: Kinded): Kind | undefined =>
  [KINDS[field.kind], date, number, choice].find((kind) => kind.converts(field));

export const jsonTypeOf = ({ kind, type }: Kinded) => KINDS[kind].jsonType ?? type ?? "string";

export const soughtAs = (field: Kinded) => KINDS[field.kind].soughtAs(field);

/** A value as it is looked for on the page. */
export const asPrinted = (field: Kinded, value: Scalar): Scalar =>
  (typeof value === "string" && converterOf(field)?.print?.(value)) || value;

/** Words from a page in their kind's own form, or a blank and the reason. */
export function convertPrinted(kind: ValueKind, printed: string): { value: Scalar; doubts: string[] } {
  const fitted = KINDS[kind].fit(printed, KINDS[kind].storages[0], {});
  return "value" in fitted ? { ...fitted, doubts: [] } : { value: null, doubts: [`“${printed}” ${fitted.problem}.`] };
}
