import { z } from "zod";
import { type Sense, senseOf, senseSchema } from "@/lib/learning/features/sense";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import type { Field } from "@/lib/schema/schema";

/** What a schema says of a table and its columns. Each column's `placer` ranks the printed columns that it could be. */
export const guideSchema = z.strictObject({
  sense: senseSchema,
  columns: z.array(
    z.strictObject({
      sense: senseSchema,
      kind: z.enum(["text", "date", "number", "choice"]),
      placer: rankerSchema("table"),
    }),
  ),
});
export type Guide = z.infer<typeof guideSchema>;

/** Of a word that any column of the table could have in its name, as `line` in `line_total`. */
const IDLE_WEIGHT = 0.15;

/** What a column's name and description mean within its table. */
export function columnSense(table: Sense, names: string[], { description }: Field): Sense {
  const sense = senseOf(names, description);
  const idle = ["line", "row", "item", ...table.name];
  const parts = sense.parts.map((part) => (idle.includes(part.stem) ? { ...part, weight: IDLE_WEIGHT } : part));
  return { ...sense, parts };
}
