import { z } from "zod";
import { isBlank } from "@/lib/values/json";
import { type Label, placeSchema } from "./label";

/** `given` is what a column of an import, or a person, said of each document. */
export const segmentBySchema = z.discriminatedUnion("by", [
  z.strictObject({ by: z.enum(["given", "layout"]) }),
  z.strictObject({ by: z.literal("field"), place: placeSchema }),
]);
export type SegmentBy = z.infer<typeof segmentBySchema>;

export function segmentOf(
  segmentBy: SegmentBy,
  document: { givenSegment: string | null; layout: number | null; label: Label },
): string | null {
  if (segmentBy.by === "field") {
    const entry = document.label[segmentBy.place];
    return entry?.state === "confirmed" && !isBlank(entry.value) ? String(entry.value) : null;
  }
  if (segmentBy.by === "given") return document.givenSegment;
  return document.layout === null ? null : `Layout ${document.layout}`;
}
