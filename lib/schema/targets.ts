import { soughtAs } from "@/lib/values/kinds/kinds";
import type { Field, ListField, Schema, ValueField } from "./schema";
import { hasClassFields, hasOwnFields } from "./tasks";

/** What is extracted as one piece: a single value or a whole list. Groups only nest their targets. */
export type Target = {
  /** How configs, scores and pages name it: `total`, `buyer.name`, and in a packet `invoice.total`. */
  path: string;
  /** The way to its value, from the document's values or from its section's `fields`. */
  names: string[];
  field: ValueField | ListField;
  className?: string;
};

/** A dot or bracket in a name is escaped, so that `a.b` the field and `b` in group `a` have different paths. */
export const childPath = (parent: string, name: string): string =>
  (parent && `${parent}.`) + name.replace(/[.[\\]/g, "\\$&");

/** The path of a list's items. A table's column is a child of it: `line_items[].amount`. */
export const itemPath = (list: string): string => `${list}[]`;

function targetsUnder(fields: Field[], path: string, names: string[]): Target[] {
  return fields.flatMap((field) => {
    const place = { path: childPath(path, field.name), names: [...names, field.name] };
    return field.kind === "group" ? targetsUnder(field.fields, place.path, place.names) : [{ ...place, field }];
  });
}

export function targetsOf(schema: Schema): Target[] {
  if (hasOwnFields(schema)) return targetsUnder(schema.fields, "", []);
  if (!hasClassFields(schema)) return [];
  return schema.classes.flatMap(({ name, fields }) =>
    targetsUnder(fields, childPath("", name), []).map((target) => ({ ...target, className: name })),
  );
}

/** Whether a scored field, such as `line_items[].amount`, is the target or a part of it. */
export const belongsTo = (fieldPath: string, targetPath: string): boolean =>
  fieldPath === targetPath || fieldPath.startsWith(itemPath(targetPath));

export const isTable = ({ field }: { field: Field }): boolean => field.kind === "list" && field.item.kind === "group";

/** Yes or no, one of, or several of: a field that is answered rather than copied from the page. */
export const isChoice = (field: Field): boolean =>
  field.kind === "list" ? isChoice(field.item) : field.kind !== "group" && soughtAs(field) === "choice";
