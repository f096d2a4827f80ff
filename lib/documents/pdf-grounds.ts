import { heightOf, middleY, overlapX, widthOf } from "./geometry";
import type { Box } from "./page";
import { boxOfPoints, type Colour, figuresOf, type PdfObject, strokeWidthOf } from "./pdf-objects";
import type { PdfPage } from "./pdfium";

/** Something painted that is large enough to lie behind a letter or to cover it. */
export type Ground = {
  object: PdfObject;
  box: Box;
  /** Not set on a picture or a shading. */
  colour?: Colour;
  /** Whether it can be taken to fill its box with that colour. A frame or a scribble does not. */
  solid: boolean;
};

/** In points. */
const [NARROWEST, BAND] = [3, 16];

const isBroad = (box: Box) => Math.min(widthOf(box), heightOf(box)) > NARROWEST;

function groundsOf({ pdfium }: PdfPage, object: PdfObject): Ground[] {
  const { kind, box, fill, stroke } = object;
  if (kind === "text" || kind === "form" || !isBroad(box)) return [];
  if (kind !== "path") return [{ object, box, solid: false }];
  if (stroke && strokeWidthOf(pdfium, object) > NARROWEST) return [{ object, box, colour: stroke, solid: false }];
  if (!fill || fill.alpha === 0) return [];
  const boxes = figuresOf(pdfium, object).map(boxOfPoints).filter(isBroad);
  return boxes.map((box) => ({ object, box, colour: fill, solid: boxes.length === 1 && fill.alpha === 255 }));
}

/** Gives a function that lists what is painted along the middle of a box, topmost first. */
export function groundFinder(page: PdfPage, objects: PdfObject[]): (box: Box) => Ground[] {
  const bandAt = (y: number) => Math.floor(Math.min(Math.max(y, 0), page.height) / BAND);
  const bands: Ground[][] = [];
  for (const ground of objects.flatMap((object) => groundsOf(page, object)).reverse()) {
    for (let band = bandAt(ground.box.y0); band <= bandAt(ground.box.y1); band++) {
      bands[band] ??= [];
      bands[band].push(ground);
    }
  }
  return (box) => {
    const y = middleY(box);
    const band = bands[bandAt(y)] ?? [];
    return band.filter((ground) => y >= ground.box.y0 && y <= ground.box.y1 && overlapX(ground.box, box) > 0);
  };
}
