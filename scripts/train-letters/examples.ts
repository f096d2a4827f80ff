import { range } from "es-toolkit";
import { cutStrip } from "@/lib/documents/ocr/cut-strip";
import { AS_READ, CLASSES } from "@/lib/documents/ocr/letter-network";
import type { Grid } from "@/lib/documents/ocr/onnx";
import { loadPaddleModels } from "@/lib/documents/ocr/paddle-models";
import { FONTS } from "./fonts";
import { LINES, printedSheet } from "./sheets";
import { latinLine, lineIn, oneOf } from "./texts";

/** A letter of a line: the class that stands for it, or else the recognizer's own chance of it at each step. */
export type Wanted = { text: string; id: number } | { text: string; read: Float32Array };

/** A line's features, and either its letters or the one class that all of its steps have. */
export type Example = { features: Grid } & ({ letters: Wanted[]; blank: Float32Array } | { id: number });

type Kind = keyof typeof FONTS | "Plain" | "Upside down";
const times = (count: number, ...kinds: Kind[]) => range(count).flatMap(() => kinds);
const KINDS = [
  ...times(52, "Latin"),
  ...times(16, "Plain"),
  ...times(3, "Handwriting", "Upside down", "Chinese"),
  ...times(6, "Cyrillic", "Greek"),
  ...times(1, "Arabic", "Hebrew", "Japanese", "Vietnamese"),
  ...(Object.keys(FONTS) as Kind[]),
];

/** The recognizer's features for a sheet of made-up, scanned-looking lines. */
export async function examplesFromSheet(): Promise<Example[]> {
  const { recognize, alphabet } = (await loadPaddleModels()).recognizer;
  const kind = oneOf(KINDS);
  const isLatin = kind === "Latin" || kind === "Plain" || kind === "Handwriting" || kind === "Upside down";
  const texts = range(LINES).map(() => (isLatin ? latinLine(kind !== "Latin") : lineIn(kind)));
  const fonts = FONTS[kind === "Plain" || kind === "Upside down" ? "Latin" : kind];
  const { grey, lines } = await printedSheet(texts, fonts);
  const examples: Example[] = [];
  for (const { text, strip } of lines) {
    const heading = strip.heading + (kind === "Upside down" ? Math.PI : 0);
    const { chances, features } = await recognize(cutStrip(grey, { ...strip, heading }));
    const [steps, classes] = chances.dims;
    const chancesOf = (...ids: number[]) =>
      Float32Array.from(range(steps), (step) => ids.reduce((sum, id) => sum + chances.data[step * classes + id], 0));
    if (["Latin", "Plain", "Handwriting", "Vietnamese"].includes(kind)) {
      const letters = [...text].map((text): Wanted => {
        if (CLASSES.includes(text)) return { text, id: CLASSES.indexOf(text) };
        if (kind === "Vietnamese" && /\P{ASCII}/u.test(text)) return { text, id: CLASSES.indexOf(kind) };
        return { text, read: chancesOf(Math.max(0, alphabet.indexOf(text))) };
      });
      examples.push({ features, letters, blank: chancesOf(0, classes - 1) });
    } else examples.push({ features, id: CLASSES.indexOf(CLASSES.includes(kind) ? kind : AS_READ) });
  }
  return examples;
}
