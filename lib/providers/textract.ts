import { countBy, maxBy } from "es-toolkit";
import { TEXTRACT } from "@/lib/config/read-settings";
import type { Word } from "@/lib/documents/page";
import { TEXTRACT_PRICE } from "./endpoint";
import { fitImage } from "./fit-images";
import type { Line } from "./line";
import { type Models, type Reader, usageOf } from "./model";
import { ModelError } from "./model-error";

type Block = {
  BlockType: string;
  Text: string;
  /** In per cent. */
  Confidence: number;
  Geometry: {
    BoundingBox: { Left: number; Top: number; Width: number; Height: number };
    /** From the top left corner of the word as it is read, whichever way it lies. */
    Polygon: { X: number; Y: number }[];
  };
};

function wordOf({ Text, Confidence, Geometry }: Block): Word {
  const { Left, Top, Width, Height } = Geometry.BoundingBox;
  return { text: Text, confidence: Confidence / 100, x0: Left, y0: Top, x1: Left + Width, y1: Top + Height };
}

/** The quarter turn clockwise that stands most of the words upright. */
function turnOf(words: Block[]): number {
  const turns = countBy(words, ({ Geometry }) => {
    const [start, end] = Geometry.Polygon;
    const quarters = Math.round(Math.atan2(end.Y - start.Y, end.X - start.X) / (Math.PI / 2));
    return ((4 - quarters) % 4) * 90;
  });
  return maxBy([0, 90, 180, 270], (turn) => turns[turn] ?? 0) ?? 0;
}

/** Amazon Textract's DetectDocumentText, with the limits, retries and budget of any other call. */
export function textractOn({ endpoint, call }: Line): Reader {
  const { pricePerPage = TEXTRACT_PRICE } = endpoint;
  return {
    pricePerPage,
    async read(image) {
      const { postToAws } = await import("./transports/aws");
      const { bytes } = await fitImage(image);
      const request = {
        service: "textract",
        path: "/",
        headers: { "content-type": "application/x-amz-json-1.1", "x-amz-target": "Textract.DetectDocumentText" },
        body: { Document: { Bytes: Buffer.from(bytes).toString("base64") } },
      };
      return call({
        tokens: 0,
        most: pricePerPage,
        async send(signal) {
          const { Blocks } = await postToAws<{ Blocks: Block[] }>(endpoint, { ...request, signal });
          const words = Blocks.filter(({ BlockType }) => BlockType === "WORD");
          const charge = { dollars: pricePerPage, assumed: false, usage: usageOf({}) };
          return { result: { words: words.map(wordOf), turn: turnOf(words) }, charge };
        },
      });
    },
  };
}

export function readerOf(models: Models | undefined): Reader {
  if (models?.reader) return models.reader;
  const advice = "An admin can add it and allow it on the Models page, or set TEXTRACT_REGION.";
  throw new ModelError("not-set-up", `Textract is not set up, or may not be used here. ${advice}`);
}

/** Throws unless each of the names that a brief allows, a model's or Textract's, is set up. */
export function checkSetUp(models: Models, names: string[]): void {
  for (const name of names) {
    if (name === TEXTRACT) readerOf(models);
    else models.get(name);
  }
}
