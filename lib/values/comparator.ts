import { z } from "zod";

/**
 * How a predicted value is compared with its label.
 * exact: character for character. value: dates and numbers by what they mean, anything else as tolerant.
 * tolerant: letters and digits only, case folded. fuzzy: tolerant, and similar enough by edit distance.
 * graded: character for character but for spacing, with credit for the share of the text that needs no edit.
 */
export const comparatorSchema = z.discriminatedUnion("method", [
  z.strictObject({ method: z.enum(["exact", "value", "tolerant", "graded"]) }),
  z.strictObject({ method: z.literal("fuzzy"), threshold: z.number().min(0).max(1) }),
]);
export type Comparator = z.infer<typeof comparatorSchema>;
