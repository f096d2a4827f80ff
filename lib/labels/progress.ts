import type { Schema } from "@/lib/schema/schema";
import { hasClassFields } from "@/lib/schema/tasks";
import { isSettled, type Label } from "./label";
import { entriesAt, placesToConfirm, SECTIONS_PLACE } from "./places";

export const PROGRESSES = ["unlabelled", "started", "unclear", "done"] as const;
export type Progress = (typeof PROGRESSES)[number];

export function progressOf(schema: Schema, label: Label): Progress {
  const entries = placesToConfirm(schema, label).map((place) => label[place]);
  if (entries.some((entry) => entry?.state === "unclear")) return "unclear";
  if (!entries.some(Boolean)) return "unlabelled";
  return entries.every(isSettled) ? "done" : "started";
}

/** How many confirmed values a label holds, and how many of them are drafts that were accepted unchanged. */
export function countConfirmed(schema: Schema, label: Label): { values: number; acceptedDrafts: number } {
  const isCut = !label[SECTIONS_PLACE] || label[SECTIONS_PLACE].state === "confirmed";
  const values = (hasClassFields(schema) && !isCut ? [] : placesToConfirm(schema, label))
    .filter((place) => label[place]?.state === "confirmed")
    .flatMap((place) => entriesAt(label, place))
    .filter(([, entry]) => !entry.rows?.length && entry.state !== "illegible");
  return { values: values.length, acceptedDrafts: values.filter(([, entry]) => entry.origin === "draft").length };
}
