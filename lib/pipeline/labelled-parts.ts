import type { Schema } from "@/lib/schema/schema";
import { sectionsOf } from "@/lib/schema/sections";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import type { JsonObject } from "@/lib/values/json";
import type { Labelled } from "./environment";
import type { Part } from "./part";

/** `className` is null for "none of these", and undefined where there are no classes or it is not confirmed. */
export type LabelledPart = Part & { className?: string | null; values: JsonObject };

/** A labelled document as the pieces that are classified and read: itself, or each of its sections. */
export function labelledParts({ task }: Schema, { file, truth }: Labelled): LabelledPart[] {
  if (hasOwnFields({ task })) return [{ file, values: truth }];
  if (hasOneClass({ task })) return [{ file, className: truth.class as string | null | undefined, values: {} }];
  return sectionsOf(truth).map(({ pages, class: className, fields = {} }) => ({
    file,
    pages,
    className,
    values: fields,
  }));
}
