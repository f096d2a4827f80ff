import { isEqual, union } from "es-toolkit";
import { messageOf } from "@/lib/errors";
import { labelFromValues } from "@/lib/labels/from-values";
import type { Label } from "@/lib/labels/label";
import { entriesAt, placesToConfirm } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import type { JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";
import { cleared, type Entries } from "./edits";

type JsonEdit = {
  schema: Schema;
  pages: number;
  shown: Label;
  /** The values that the text was first made from. */
  original: JsonObject;
  text: string;
};

/** Confirms each field that a person changed in the JSON, and leaves the others as they are. */
export function editOfJson({ schema, pages, shown, original, text }: JsonEdit): {
  entries: Entries;
  problems: string[];
} {
  let values: JsonObject;
  try {
    values = parseJsonObject(new TextEncoder().encode(text), "This");
  } catch (error) {
    return { entries: {}, problems: [messageOf(error)] };
  }
  const options = { state: "confirmed", origin: "person", pages } as const;
  const before = labelFromValues(schema, original, options).label;
  const { label: after, problems } = labelFromValues(schema, values, options);
  const entries: Entries = {};
  for (const place of union(placesToConfirm(schema, before), placesToConfirm(schema, after))) {
    const [was, is] = [before, after].map((label) => Object.fromEntries(entriesAt(label, place)));
    if (!isEqual(was, is)) Object.assign(entries, cleared(shown, place), is);
  }
  return { entries, problems };
}
