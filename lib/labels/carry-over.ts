import { isEqual, union } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import { type Change, changesBetween } from "./changes";
import { isSettled, type Label } from "./label";
import { entriesAt, placesToConfirm } from "./places";
import { fitLabel } from "./refit";

const settledAt = (label: Label, place: string): Label =>
  isSettled(label[place]) ? Object.fromEntries(entriesAt(label, place)) : {};

/**
 * The changes that bring an edit of one label into its copy, whose fields are those of `schema`. Only settled values
 * are copied, and none replaces a value that someone has settled differently in the copy.
 */
export function carryOver(schema: Schema, edit: { before: Label; after: Label }, copy: Label): Change[] {
  const [before, after] = [edit.before, edit.after].map((label) => fitLabel(schema, label));
  return union(placesToConfirm(schema, before), placesToConfirm(schema, after)).flatMap((place) => {
    const [was, is, copied] = [before, after, copy].map((label) => settledAt(label, place));
    const isOwn = isSettled(copy[place]) && !isEqual(copied, was);
    return isOwn || isEqual(was, is) ? [] : changesBetween(Object.fromEntries(entriesAt(copy, place)), is);
  });
}
