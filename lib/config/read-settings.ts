import { z } from "zod";

/** The engines that run on this machine. */
export const LOCAL_ENGINES = ["paddle", "tesseract", "none"] as const;

/** The engine that is sent pages and paid for them. A brief allows it by this name, as it does a model. */
export const TEXTRACT = "textract";

export const readSettingsSchema = z.strictObject({
  ocr: z
    .enum([...LOCAL_ENGINES, TEXTRACT])
    .default("paddle")
    .describe(
      "The engine that reads a page from its picture. PaddleOCR is the more accurate, and reads Latin letters and Chinese. Textract is a paid service, which must be set up and allowed like a model.",
    ),
  reread: z
    .enum(["none", "poor", "pictures", "scans", "all"])
    .default("poor")
    .describe(
      "When OCR reads a page that has a text layer: where the layer looks garbled or incomplete (poor); also for text in its pictures; also on every scan; or on all pages.",
    ),
  zoom: z
    .number()
    .min(1)
    .max(3)
    .default(1)
    .describe("How much closer than usual OCR looks. Finds finer print, and takes longer."),
  language: z
    .string()
    .regex(/^[a-z]{3}(_[a-z]{3,4}){0,2}$/, "Give a Tesseract language code, such as eng, deu or chi_sim.")
    .default("eng")
    .describe(
      "The language for tesseract, which also reads the scripts that PaddleOCR cannot. Any but eng needs its @tesseract.js-data package installed.",
    ),
  refine: z
    .array(z.enum(["crop", "zoom", "rotate"]))
    .default([])
    .describe("The ways in which OCR reads a doubtful phrase again. The surest reading is kept."),
  tickBoxes: z.boolean().default(false).describe("Whether to look for tick boxes in the picture of each page."),
  everyPage: z
    .boolean()
    .optional()
    .describe(
      "Has OCR read every page that needs it. Otherwise a config that has learned on which pages its values lie reads the other pages only when a value is missing or doubtful.",
    ),
});
export type ReadSettings = z.infer<typeof readSettingsSchema>;

export const usualPagesSchema = z
  .union([z.strictObject({ first: z.int().min(1), last: z.int().min(0) }), z.literal("any")])
  .describe("How many of a document's first and last pages held the labelled values. OCR begins with those.");
export type UsualPages = z.infer<typeof usualPagesSchema>;

/** For search and questions, whose answer may stand anywhere, in a chart's labels too. */
export const THOROUGH_READING: ReadSettings = readSettingsSchema.parse({ reread: "pictures" });
