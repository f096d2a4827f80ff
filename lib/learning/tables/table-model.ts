import { z } from "zod";
import { tableSettingsSchema } from "@/lib/config/table-settings";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { columnSchema } from "./columns";
import { guideSchema } from "./guide";

const ranker = rankerSchema("table");

export const tableModelSchema = z.strictObject({
  /** Absent if it was learned before schemas guided the search. Its weights then fit only the other features. */
  guide: guideSchema.optional(),
  /** Whether a table that does not print one row a line is read by its shape. */
  readsAcross: z.boolean().optional(),
  rows: ranker,
  /** The log of the odds that a document has any rows: how far its lines' scores may be raised to find some. */
  mostLift: z.number(),
  /** By the key of its headings: the chance that the rest of a row cut by a page break is labelled as a row. */
  remainders: z.record(z.string(), z.number()),
  layouts: z.array(z.array(z.int())),
  /** `slots` finds a column of text by its contents, for layouts whose headings say nothing. */
  columns: z.array(columnSchema.extend({ ranker, slots: ranker.optional(), headings: z.array(z.string()) })),
  /** Lists within a row are tables of their own, whose rows go to the row above them. */
  get lists() {
    return z.array(z.strictObject({ names: z.array(z.string()), table: tableModelSchema }));
  },
  settings: tableSettingsSchema.required().extend({ blankBias: z.number() }),
  /** Set if it was learned before drawn rules cut lines into phrases. Its weights fit only pages that are cut as then. */
  ignoresRules: z.literal(true).optional(),
  /** How many labelled rows there were, and how many of them were found on the page. */
  learnedFrom: z.strictObject({ labelled: z.int(), found: z.int() }),
});
export type TableModel = z.infer<typeof tableModelSchema>;
