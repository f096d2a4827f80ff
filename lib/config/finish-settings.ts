import { z } from "zod";
import { DAY_ORDERS } from "@/lib/values/dates";
import { isNumberSample } from "@/lib/values/numbers";
import { CALLS, formulaSchema } from "./formula";
import { patternSchema } from "./pattern";

export const datePatternSchema = z
  .string()
  .regex(/^(?=.*Y)(?=.*M)[YMD\W]+$/, "Use YYYY, YY, MMMM, MMM, MM, M, DD and D, as in MM/DD/YY.")
  .describe("How a date is written: YYYY-MM-DD, M/D/YY, D MMMM YYYY.");

export const numberSampleSchema = z
  .string()
  .refine(isNumberSample, "Write 1234.5 the way that numbers should look, as in $1,234.50 or 1234.")
  .describe("How 1234.5 is written: $1,234.50 or 1.234,50 or 1234.");

const formatStepSchema = z.union(
  [
    z.strictObject({ replace: patternSchema, with: z.string().describe("$1 is the pattern's first group.") }),
    z.strictObject({ case: z.enum(["upper", "lower", "title"]) }),
    z.strictObject({ date: datePatternSchema, order: z.enum(DAY_ORDERS).optional() }),
    z.strictObject({ number: numberSampleSchema }),
    z.strictObject({
      map: z.record(z.string(), z.string().nullable()).describe("Whole values, and what they become."),
    }),
    z.strictObject({ ifBlank: z.union([z.string(), z.number(), z.boolean()]) }),
  ],
  "A step is one of {replace, with}, {case}, {date, order}, {number}, {map} and {ifBlank}.",
);
export type FormatStep = z.infer<typeof formatStepSchema>;

const FORMULAS =
  'It has numbers, "text", field paths (in {braces} unless one word), + - * /, & to join text, and functions. ' +
  "A column, such as items[].amount, is this row's cell, and within sum, count, min or max the whole column.";

const finishFieldSchema = z.strictObject({
  compute: formulaSchema("value")
    .optional()
    .describe(`Works the value out where none was read. ${FORMULAS} The functions are ${CALLS.join(", ")}.`),
  printed: z.boolean().optional().describe("With false, the value is not looked for, and is always computed."),
  dayOrder: z
    .enum(DAY_ORDERS)
    .optional()
    .describe("How compute reads 03/04/20. By default, as the document's other dates show."),
  reliability: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("The share of labels that compute gets right. It scales the confidence."),
  found: z
    .union([z.literal(true), z.string()])
    .optional()
    .describe(
      "With true, compute is found from the labels whenever the config is fitted, and this becomes its checksum. " +
        "A formula that you edit no longer matches the checksum, and stays as you wrote it.",
    ),
  overwrite: z.boolean().optional().describe("Use the computed value even where one was read."),
  format: z.array(formatStepSchema).max(20).optional().describe("Steps that rewrite the value, in order."),
  required: z.boolean().optional().describe("Flag the value when it is blank."),
  matches: patternSchema.optional().describe("Flag the value unless this pattern matches all of it."),
});
export type FinishField = z.infer<typeof finishFieldSchema>;

const checkSchema = z.strictObject({
  rule: formulaSchema("comparison").describe(`A comparison of numbers or dates that must hold. ${FORMULAS}`),
  tolerance: z.number().min(0).default(0.01).describe("How far apart two sides may be and still be equal."),
});

/** Whether a formula stands in for reading the value at all. */
export function isComputed(finish: FinishSettings | undefined, path: string): boolean {
  const own = finish?.fields[path];
  return own?.printed === false && own.compute !== undefined;
}

export const finishSettingsSchema = z
  .strictObject({
    fields: z
      .record(z.string(), finishFieldSchema)
      .default({})
      .describe("By the path of a value or a column, such as total or items[].amount."),
    checks: z
      .record(z.string(), checkSchema)
      .default({})
      .describe("By name. A check that fails flags its values for review, and changes none."),
  })
  .describe("Arithmetic, formats and checks. They run as code after extraction, at no cost.");
export type FinishSettings = z.infer<typeof finishSettingsSchema>;
