import type { MethodOf } from "@/lib/config/methods";

const METHOD_NAMES: Record<MethodOf<"split"> | MethodOf<"classify"> | MethodOf<"extract">, string> = {
  cues: "By page numbers and layout",
  "every-page": "Cut at every page",
  never: "Make no cuts",
  names: "By names, with no labels",
  learned: "Learned from the labels",
  cascade: "Learned, then a model if in doubt",
  model: "Ask a model",
  verified: "Ask a model twice",
  agentic: "Send the document agent",
};

/** By the last name in a setting's path. */
const CHOICE_NAMES: Partial<Record<string, Record<string, string>>> = {
  method: METHOD_NAMES,
  ocr: {
    paddle: "PaddleOCR",
    tesseract: "Tesseract",
    textract: "Amazon Textract",
    none: "None: only the text in the file",
  },
  reread: {
    none: "No OCR where a page has text",
    poor: "OCR where a page's text is poor",
    pictures: "OCR of poor text, and of pictures",
    scans: "OCR of every scan, and of pictures",
    all: "OCR of every page",
  },
  input: { text: "The text", image: "Pictures of the pages", both: "The text and pictures" },
};

/** A setting's value in plain words, where it is one of a few choices. Any other is shown as the YAML has it. */
export const choiceName = (path: string[], value: string): string => {
  const names = CHOICE_NAMES[path.at(-1) ?? ""];
  return names && Object.hasOwn(names, value) ? names[value] : value;
};
