import { expect, it } from "vitest";
import { rawPdf, show, textOfPdf } from "@/test/raw-pdf";

it.each([34, 46])("reads print of %i points once where two bands of a picture meet", async (size) => {
  const large = (text: string, x: number, drop: number) => show(text, x, 194 - drop * size, `/F ${size} Tf`);
  const content = large("TOTAL", 5, 0.1) + large("310.50", 170, 0.36) + large("Due", 320, 0.65);
  const pdf = rawPdf(content, { page: "/MediaBox[0 0 400 400]" });
  const text = await textOfPdf(pdf, { ocr: "paddle", zoom: 1.5, reread: "all" });
  expect(text.split(/\s+/).sort()).toEqual(["310.50", "Due", "TOTAL"]);
});
