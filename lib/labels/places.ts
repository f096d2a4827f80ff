import type { Field, ListField, Schema, ValueField } from "@/lib/schema/schema";
import { hasClassFields, hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { toPointer } from "@/lib/values/json";
import type { Label, LabelSection } from "./label";

/*
 * A place is a JSON Pointer made of ids, so that it survives renaming a field and reordering rows:
 *
 *   /<field>   /<group>/<field>   /<list>   /<list>/<row>   /<table>/<row>/<column>
 *   /class     /sections          /sections/<first page>/<class>/<field>
 */
export const CLASS_PLACE = "/class";
export const SECTIONS_PLACE = "/sections";

export const childPlace = (parent: string, id: string): string => parent + toPointer([id]);

export const sectionPlace = ({ pages, classId }: LabelSection): string =>
  SECTIONS_PLACE + toPointer([pages[0], classId ?? ""]);

export const isWithin = (place: string, outer: string): boolean => place === outer || place.startsWith(`${outer}/`);

/** A single value or a whole list, with the names that lead to it and, in a packet, the pages of its section. */
export type Slot = { place: string; names: string[]; field: ValueField | ListField; pages?: number[] };

export function slotsUnder(fields: Field[], parent = "", parentNames: string[] = []): Slot[] {
  return fields.flatMap((field) => {
    const place = childPlace(parent, field.id);
    const names = [...parentNames, field.name];
    return field.kind === "group" ? slotsUnder(field.fields, place, names) : [{ place, names, field }];
  });
}

/** The cells of a list's row, with places that start from the row's own. A list of plain values has one. */
export const columnsOf = ({ item }: ListField): Slot[] =>
  item.kind === "group" ? slotsUnder(item.fields) : [{ place: "", names: [], field: item }];

export const fieldsOfSection = (schema: Schema, section: LabelSection): Field[] =>
  hasClassFields(schema) ? (schema.classes.find(({ id }) => id === section.classId)?.fields ?? []) : [];

/** The fields of a document. Those of a packet depend on how its label cuts it. */
export function slotsOf(schema: Schema, label: Label): Slot[] {
  if (hasOwnFields(schema)) return slotsUnder(schema.fields);
  return (label[SECTIONS_PLACE]?.sections ?? []).flatMap((section) =>
    slotsUnder(fieldsOfSection(schema, section), sectionPlace(section)).map((slot) => ({
      ...slot,
      pages: section.pages,
    })),
  );
}

/** Every place that a person confirms, in the order that they meet them. */
export function placesToConfirm(schema: Schema, label: Label): string[] {
  if (hasOneClass(schema)) return [CLASS_PLACE];
  const fields = slotsOf(schema, label).map(({ place }) => place);
  return hasOwnFields(schema) ? fields : [SECTIONS_PLACE, ...fields];
}

/** The entry at a place and, for a list, those of its cells. */
export function entriesAt(label: Label, place: string): [string, Label[string]][] {
  if (!label[place]) return [];
  if (!label[place].rows) return [[place, label[place]]];
  return Object.entries(label).filter(([inner]) => isWithin(inner, place));
}
