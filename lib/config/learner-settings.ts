import { z } from "zod";
import { DAY_ORDERS } from "@/lib/values/dates";
import { isNumberSample } from "@/lib/values/numbers";
import { patternSchema } from "./pattern";
import { tableSettingsSchema } from "./table-settings";

export const writingSchema = z.strictObject({
  date: z.string().optional().describe('"as printed", or a pattern such as YYYY-MM-DD, M/D/YY or D MMMM YYYY.'),
  number: z
    .string()
    .refine(
      (text) => ["as printed", "without currency"].includes(text) || isNumberSample(text),
      'Write "as printed", "without currency", or 1234.5 as it should look, such as "$1,234.50".',
    )
    .optional()
    .describe('"as printed", "without currency", or 1234.5 as it should look: "$1,234.50", "1.234,50 €".'),
  convert: z
    .enum(["HH:MM", "HH:MM:SS", "country code", "fraction", "digits", "last four digits"])
    .optional()
    .describe("Another form for the value: a 24-hour time, a country's two letters, 0.2 for 20%, or only its digits."),
  letters: z.enum(["as printed", "upper", "lower", "title"]).optional().describe("The case of the letters."),
  spaces: z.string().optional().describe("What to write between words."),
  lineBreaks: z.enum(["space", "keep", "comma"]).optional().describe("What becomes of a break between lines."),
  remove: z.string().optional().describe("Characters to leave out."),
  fullStop: z
    .enum(["drop", "keep", "abbreviations"])
    .optional()
    .describe("What becomes of a full stop after the value. abbreviations: kept after a short word, as in Ltd."),
});
export type Writing = z.infer<typeof writingSchema>;

export const featureGroupSchema = z.enum(["name", "wording", "position", "content", "comparison", "memory", "layout"]);
export type FeatureGroup = z.infer<typeof featureGroupSchema>;

/** Each setting is optional, so that a field's own settings can be laid over the config's and those over the defaults. */
export const learnerSettingsSchema = z.strictObject({
  readAs: z
    .enum(["date", "number", "quantity", "code", "text"])
    .optional()
    .describe("What to look for. A quantity has a unit (30 days); a code has digits. By default, what the labels are."),
  candidates: z
    .array(patternSchema)
    .max(10)
    .optional()
    .describe(
      "Patterns whose first group may be the value, in whole words. A match competes with what the learner finds, " +
        "and the labels decide how far to trust it. Not for tables or choices.",
    ),
  exclude: z
    .array(patternSchema)
    .max(10)
    .optional()
    .describe(
      "Patterns for text in which the value never stands, such as (?i)previous balance.*. With a group, only that " +
        "part is left out. Not for tables or choices.",
    ),
  flexibility: z
    .number()
    .min(0.1)
    .max(10)
    .optional()
    .describe("Above 1 follows the labels more closely; below 1 suits labels with mistakes in them."),
  trust: z
    .partialRecord(featureGroupSchema, z.number().min(0).max(10))
    .optional()
    .describe(
      "How much to lean on each group of clues, from 0 (not at all); 1 by default. name: the field's own name nearby. " +
        "wording: the words around. position: the place on the page. content: the value's own words and shape. " +
        "comparison: how it stands to other values, such as being the largest. memory: values seen in the labels. " +
        "layout: what was done in the labelled documents that look most alike.",
    ),
  ensemble: z.boolean().optional().describe("Average three rankers that each lean on other clues. On by default."),
  blanks: z
    .enum(["never", "rarely", "balanced", "readily"])
    .optional()
    .describe("How readily to leave a value blank, or to end a list."),
  spelling: z
    .enum(["as read", "in scans", "always"])
    .optional()
    .describe(
      "When to take the spelling of a value seen in the labels. in scans: when OCR read it a slip or two away. " +
        "always: also when a text layer differs in case, spaces or punctuation. By default, as the labels show.",
    ),
  dayOrder: z
    .enum(DAY_ORDERS)
    .optional()
    .describe("How to read 03/04/20 when no other date in its document tells. By default, as the labels show."),
  write: writingSchema.optional().describe("How to write the value. What is not set here is learned from the labels."),
  table: tableSettingsSchema.optional(),
});
export type LearnerSettings = z.infer<typeof learnerSettingsSchema>;

/** Without the settings that a model can be given afterwards, so that an edit to those trains nothing again. */
export function forTraining({ blanks, spelling, table, ...rest }: LearnerSettings): LearnerSettings {
  const rowsPerDocument = table?.rowsPerDocument;
  return rowsPerDocument === undefined ? rest : { ...rest, table: { rowsPerDocument } };
}
