import { DocTuneError } from "@/lib/errors";
import { heightOf, widthOf } from "./geometry";
import type { OpenDocument } from "./open-page";
import type { Word } from "./page";
import { loadSharp, rasterOf } from "./raster";

const OPENING = /^\s*question:/i;
const LONGEST = 8000;
/** In points, of type of one width. */
const LETTER = { width: 7.2, height: 12 };
const [MARGIN, LINE, COLUMNS] = [36, 18, 72];

/** What a text file that begins with "Question:" asks: the input of a retrieval system, which has no document. */
export function questionIn(bytes: Uint8Array): string | undefined {
  if (!OPENING.test(new TextDecoder().decode(bytes.subarray(0, 64)))) return undefined;
  const question = new TextDecoder().decode(bytes).replace(OPENING, "").trim();
  if (question.length > LONGEST)
    throw new DocTuneError("too-large", `A question may have ${LONGEST} characters at most.`);
  return question;
}

function typeset(text: string): Word[] {
  let [row, column] = [0, 0];
  return (text.match(new RegExp(`[^\\s\\p{Cc}]{1,${COLUMNS}}`, "gu")) ?? []).map((word) => {
    if (column + word.length > COLUMNS) [row, column] = [row + 1, 0];
    const [x0, y0] = [MARGIN + column * LETTER.width, MARGIN + row * LINE];
    column += word.length + 1;
    return { text: word, confidence: 1, x0, y0, x1: x0 + word.length * LETTER.width, y1: y0 + LETTER.height };
  });
}

/** A question as one page, so that it can be shown, labelled and scored like any document. */
export function openQuestion(question: string): OpenDocument {
  const words = typeset(`Question: ${question}`);
  const [width, height] = [2 * MARGIN + COLUMNS * LETTER.width, MARGIN + words[words.length - 1].y1];
  const asXml = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const letters = words.map(({ text, x0, y1 }) => `<text x="${x0}" y="${y1 - 2}">${asXml(text)}</text>`).join("");
  return {
    pages: 1,
    close() {},
    openPage: async () => ({
      width,
      height,
      textLayer: () => ({ words: structuredClone(words), turn: 0, scanned: false }),
      pictureShare: () => 0,
      hasOutlinedText: () => false,
      close() {},
      async draw(scale, region) {
        const shown = [region.x0 * width, region.y0 * height, widthOf(region) * width, heightOf(region) * height];
        const [across, down] = shown.slice(2).map((points) => Math.ceil(points * scale));
        const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="${shown.join(" ")}" font-family="monospace" font-size="${LETTER.height}">${letters}</svg>`;
        return rasterOf((await loadSharp())(Buffer.from(svg)).flatten({ background: "white" }));
      },
    }),
  };
}
