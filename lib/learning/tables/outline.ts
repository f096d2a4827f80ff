import { type Sense, senseOf } from "@/lib/learning/features/sense";
import type { ListField } from "@/lib/schema/schema";
import { type Json, valueAt } from "@/lib/values/json";
import { type Column, columnOf, partsOf } from "./columns";
import { columnSense, type Guide } from "./guide";
import { placerPrior } from "./priors";

/** The column that is called only an amount, if no other can tell a debit from a credit, so that its sign must. */
function signedColumn(columns: { kind: Column["kind"]; sense: Sense }[]): number {
  const tellsSide = columns.some(
    ({ kind, sense }) =>
      kind === "choice" || sense.parts.some(({ concept }) => /^(?:debit|credit|method)$/.test(concept ?? "")),
  );
  const isAmount = ({ parts }: Sense) => parts.length === 1 && parts[0].concept === "amount";
  return tellsSide ? -1 : columns.findIndex(({ kind, sense }) => kind === "number" && isAmount(sense));
}

/** What a schema and the texts of the labelled rows say of a table, before any page is looked at. */
export function outlineOf(list: ListField, labels: Json[]): { columns: Column[]; guide: Guide } {
  const { values } = partsOf(list.item);
  const sense = senseOf([list.name], list.description);
  const senses = values.map(({ names, field }) => columnSense(sense, names, field));
  const typesNumbers = values.some(({ field }) => field.type !== undefined);
  const columns = values.map((part, at) =>
    columnOf(part, { sense: senses[at], typesNumbers, labels: labels.map((row) => valueAt(row, part.names)) }),
  );
  const sought = columns.map(({ kind }, at) => ({ kind, sense: senses[at] }));
  const signed = labels.length === 0 ? signedColumn(sought) : -1;
  return {
    columns: columns.map((column, at) => (at === signed ? { ...column, negates: true } : column)),
    guide: {
      sense,
      columns: sought.map((column, at) => ({ ...column, placer: placerPrior(sought, at) })),
    },
  };
}
