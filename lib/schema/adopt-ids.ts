import type { Field, Schema } from "./schema";

/** The item of another schema that this one stands for: the one with its id, or else an unclaimed one with its name. */
export function counterpart<Item extends { id: string; name: string }>(item: Item, siblings: Item[], others: Item[]) {
  const isClaimed = ({ id }: Item) => siblings.some((sibling) => sibling.id === id);
  return (
    others.find(({ id }) => id === item.id) ?? others.find((other) => other.name === item.name && !isClaimed(other))
  );
}

function adoptField(field: Field, old: Field | undefined): Field {
  const id = old?.id ?? field.id;
  if (field.kind === "group" && old?.kind === "group")
    return { ...field, id, fields: adoptFields(field.fields, old.fields) };
  if (field.kind === "list" && old?.kind === "list") return { ...field, id, item: adoptField(field.item, old.item) };
  return { ...field, id };
}

const adoptFields = (fields: Field[], earlier: Field[]): Field[] =>
  fields.map((field) => adoptField(field, counterpart(field, fields, earlier)));

/** Gives the fields of a schema from outside the ids of the project's fields of the same name, so they keep their labels. */
export function adoptIds(schema: Schema, earlier: Schema): Schema {
  return {
    ...schema,
    fields: adoptFields(schema.fields, earlier.fields),
    classes: schema.classes.map((each) => {
      const old = counterpart(each, schema.classes, earlier.classes);
      return { ...each, id: old?.id ?? each.id, fields: adoptFields(each.fields, old?.fields ?? []) };
    }),
  };
}
