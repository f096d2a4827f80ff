import { z } from "zod";

/** Without U+0000 and halves of surrogate pairs, which Postgres refuses in text and JSON. */
export const storableText = (text: string): string => text.replace(/[\0\p{Cs}]/gu, "");

const storable = z
  .string()
  .refine((text) => text === storableText(text), "Text cannot contain a null or broken character.");

const sectionSchema = z.strictObject({ classId: storable.nullable(), pages: z.array(z.int().min(1)).min(1) });
export type LabelSection = z.infer<typeof sectionSchema>;

export const entrySchema = z.strictObject({
  /** `unclear` needs clarification. A cell of a list is never confirmed on its own: it counts when its list is. */
  state: z.enum(["drafted", "confirmed", "illegible", "unclear"]),
  /** Null is blank on the form. For a document's class, the id of the class. */
  value: z.union([storable, z.number(), z.boolean(), z.null()]),
  /** For a list, the ids of its rows in order. */
  rows: z.array(storable).optional(),
  /** For the cuts of a packet. */
  sections: z.array(sectionSchema).optional(),
  /** Who last set the value. A confirmed entry whose origin is still `draft` was accepted unchanged. */
  origin: z.enum(["person", "import", "draft"]),
  source: z
    .strictObject({
      page: z.int().min(1),
      box: z.strictObject({ x0: z.number(), y0: z.number(), x1: z.number(), y1: z.number() }),
    })
    .optional(),
  confidence: z.number().optional(),
  reason: storable.optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/**
 * One document's values, by place (see places.ts). A place with no entry is unlabelled.
 *
 * It is flat, so that an edit, its undo, its line of history and a conflict over it each concern one key.
 */
export type Label = Record<string, Entry>;

export const placeSchema = storable.startsWith("/").max(2000);

/** Whether a person has had their say, so that nothing more is asked of them. */
export const isSettled = (entry: Entry | undefined): boolean =>
  entry?.state === "confirmed" || entry?.state === "illegible";
