import { z } from "zod";

export const readSettingsSchema = z.strictObject({
  ocr: z.enum(["tesseract", "none"]).default("tesseract").describe("The engine for pages that have no text layer."),
});
export type ReadSettings = z.infer<typeof readSettingsSchema>;
