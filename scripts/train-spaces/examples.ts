import { range } from "es-toolkit";
import { cutStrip } from "@/lib/documents/ocr/cut-strip";
import { measureInk } from "@/lib/documents/ocr/ink";
import { loadPaddleModels } from "@/lib/documents/ocr/paddle-models";
import { readLetters } from "@/lib/documents/ocr/read-letters";
import { readSteps } from "@/lib/documents/ocr/read-steps";
import { type SpaceFeatures, spaceFeatures } from "@/lib/documents/ocr/space-features";
import { seededRandom } from "@/lib/random";
import { LINES, printedSheet } from "../train-letters/sheets";
import { SEED } from "../train-letters/texts";
import { kindOfSheet } from "./texts";

export type Example = { features: SpaceFeatures; isSpace: boolean };

/** The gaps on a sheet of generated lines, of those lines in which no letter was dropped or added. */
export async function examplesFromSheet(): Promise<Example[]> {
  const { recognizer } = await loadPaddleModels();
  const { line, fonts, tracking } = kindOfSheet();
  const { grey, lines } = await printedSheet(range(LINES).map(line), fonts, tracking);
  const examples: Example[] = [];
  for (const { text, strip } of lines) {
    const cutting = cutStrip(grey, strip);
    const letters = readLetters(await readSteps(recognizer, cutting), cutting.width);
    const printed = text.match(/ ?\S/gu) ?? [];
    if (letters.length !== printed.length) continue;
    for (const [index, features] of spaceFeatures(letters, measureInk(cutting, letters)).entries()) {
      examples.push({ features, isSpace: printed[index + 1].startsWith(" ") });
    }
  }
  return examples;
}

const MISLED_SHARE = 0.2;

/**
 * The letter network was trained on lines like these, so it is right here more often than on real print. Giving some
 * examples the hint of another keeps the regression from trusting it alone.
 */
export function withMisleadingHints(examples: Example[]): Example[] {
  const random = seededRandom(SEED);
  return examples.map((example) => {
    if (random() >= MISLED_SHARE) return example;
    const { letterNetworkHint } = examples[Math.floor(random() * examples.length)].features;
    return { ...example, features: { ...example.features, letterNetworkHint } };
  });
}
