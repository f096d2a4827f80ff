import { heightOf, middleX, middleY, widthOf } from "./geometry";
import type { Box } from "./page";
import { boxOfPoints, type Colour, contrastOf, figuresOf, type PdfObject, WHITE } from "./pdf-objects";
import type { Pdfium } from "./pdfium";

/** In points. */
const [THICKEST, SHORTEST, WIDEST_BREAK, SAME_LINE] = [3, 3, 1.5, 0.6];
const FAINTEST = 8;

const shows = (paint: Colour | undefined) => paint !== undefined && contrastOf(paint, WHITE) >= FAINTEST;
const isThin = (box: Box) => Math.min(widthOf(box), heightOf(box)) <= THICKEST;

/** The boxes around a path's straight strokes and around its filled figures with straight sides. */
function piecesOf(pdfium: Pdfium, path: PdfObject): Box[] {
  if (shows(path.stroke)) {
    return figuresOf(pdfium, path).flatMap((steps) =>
      steps.flatMap((step, index) => (step.by === "line" && index > 0 ? [boxOfPoints([steps[index - 1], step])] : [])),
    );
  }
  if (!shows(path.fill)) return [];
  if (isThin(path.box)) return [path.box];
  const figures = figuresOf(pdfium, path);
  // A path with curves is a drawing, or letters, whose stems are thin too.
  return figures.some((steps) => steps.some(({ by }) => by === "curve")) ? [] : figures.map(boxOfPoints);
}

/** A rule in either direction: where it lies across that direction, and from where to where it runs. */
type Stretch = { at: number; from: number; to: number };

/** Tables are often drawn a cell's side at a time. */
function joined(stretches: Stretch[]): Stretch[] {
  let line = -Infinity;
  for (const stretch of stretches.sort((a, b) => a.at - b.at)) {
    if (stretch.at - line > SAME_LINE) line = stretch.at;
    stretch.at = line;
  }
  const whole: Stretch[] = [];
  for (const stretch of stretches.sort((a, b) => a.at - b.at || a.from - b.from)) {
    const last = whole.at(-1);
    if (last?.at === stretch.at && stretch.from - last.to <= WIDEST_BREAK) last.to = Math.max(last.to, stretch.to);
    else whole.push(stretch);
  }
  return whole.filter(({ from, to }) => to - from >= SHORTEST);
}

/** The level and upright lines that a page draws, as strokes or as thin rectangles, in points on the page as drawn. */
export function rulesOf(pdfium: Pdfium, objects: PdfObject[]): Box[] {
  const [level, upright]: Stretch[][] = [[], []];
  for (const path of objects) {
    if (path.kind !== "path") continue;
    for (const box of piecesOf(pdfium, path).filter(isThin)) {
      if (widthOf(box) > 2 * heightOf(box)) level.push({ at: middleY(box), from: box.x0, to: box.x1 });
      if (heightOf(box) > 2 * widthOf(box)) upright.push({ at: middleX(box), from: box.y0, to: box.y1 });
    }
  }
  return [
    ...joined(level).map(({ at, from, to }) => ({ x0: from, y0: at, x1: to, y1: at })),
    ...joined(upright).map(({ at, from, to }) => ({ x0: at, y0: from, x1: at, y1: to })),
  ];
}

/** The boxes around the single strokes that are neither level nor upright. */
export const slantsOf = (pdfium: Pdfium, objects: PdfObject[]): Box[] =>
  objects
    .filter(
      ({ kind, stroke, handle }) => kind === "path" && shows(stroke) && pdfium._FPDFPath_CountSegments(handle) === 2,
    )
    .map((path) => boxOfPoints(figuresOf(pdfium, path).flat()))
    .filter((box) => !isThin(box));
