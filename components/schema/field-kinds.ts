import { mapValues } from "es-toolkit";
import { fieldsWithin } from "@/lib/schema/check-schema";
import type { Field, ValueField } from "@/lib/schema/schema";
import { KINDS } from "@/lib/values/kinds/kinds";

/** Kinds as people think of them. A table, a list and "several of" are all lists to the schema. */
export const KIND_LABELS = {
  ...mapValues(KINDS, ({ label }) => label),
  several: "Several of",
  list: "List of values",
  table: "Table",
  group: "Group of fields",
};
export type Kind = keyof typeof KIND_LABELS;

export function kindOf(field: Field): Kind {
  if (field.kind !== "list") return field.kind;
  if (field.item.kind === "group") return "table";
  return field.item.kind === "choice" ? "several" : "list";
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP to other machines. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const newField = (): Field => ({ id: newId(), name: "", kind: "text" });

/** The single value that a field is, or is a list of. */
export function valueFieldOf(field: Field): ValueField | undefined {
  const inner = field.kind === "list" ? field.item : field;
  return inner.kind === "group" || inner.kind === "list" ? undefined : inner;
}

/** The same field as another kind, keeping whatever still applies. */
export function withKind(field: Field, kind: Kind): Field {
  const named = { id: field.id, name: field.name, description: field.description };
  const item = { id: field.kind === "list" ? field.item.id : newId(), name: "item" };
  const { compare, weight, choices = [] } = valueFieldOf(field) ?? {};
  const rules = { compare, weight };
  const within = fieldsWithin(field);
  const fields = within.length > 0 ? within : [newField()];
  switch (kind) {
    case "group":
      return { ...named, kind, fields };
    case "table":
      return { ...named, kind: "list", item: { ...item, kind: "group", fields } };
    case "list":
      return { ...named, kind, item: { ...item, ...rules, kind: "text" } };
    case "several":
      return { ...named, kind: "list", item: { ...item, ...rules, kind: "choice", choices } };
    case "choice":
      return { ...named, ...rules, kind, choices };
    case "question":
      return { ...named, kind };
    default: {
      const { type, format } = KINDS[kind].storages[0] ?? {};
      return { ...named, ...rules, kind, ...(type && { type }), ...(format && { format }) };
    }
  }
}
