import type { Schema } from "@/lib/schema/schema";
import type { JsonObject } from "@/lib/values/json";
import { labelFromValues } from "./from-values";
import type { Entry, Label } from "./label";

type Evidence = { confidence: number; page: number | null; box: NonNullable<Entry["source"]>["box"] | null };

/** A prediction as drafted entries, each with its confidence and source. */
export function labelFromPrediction(
  schema: Schema,
  { values, details }: { values: JsonObject; details: Record<string, Evidence> },
): Label {
  const detailsAt = (pointer: string): Partial<Entry> | undefined => {
    if (!details[pointer]) return undefined;
    const { confidence, page, box } = details[pointer];
    return { confidence, ...(page && box && { source: { page, box } }) };
  };
  const { label } = labelFromValues(schema, values, { state: "drafted", origin: "draft", detailsAt });
  return label;
}
