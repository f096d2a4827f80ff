import { once } from "es-toolkit";
import { areaOf, heightOf, overlapX, overlapY, sharedArea, widthOf } from "./geometry";
import type { Box } from "./page";
import { type Fragment, type Letter, lettersOf, stretchesOf, type TextPage } from "./pdf-fragments";
import { type Ground, groundFinder } from "./pdf-grounds";
import { clipsOf, contrastOf, isPainted, layerOf, type PdfObject, WHITE } from "./pdf-objects";
import { canBeDrawn, unseenAmong } from "./pdf-proofs";
import { letterCount, scanLayerOf } from "./scan-layer";

/** Of 255. */
const PLAIN_CONTRAST = 40;
/** The height in points of type of about 2 points, which prints as a line of specks. */
const TINIEST = 2.4;

/** Whether the order and colours of what is drawn there leave no doubt that a fragment shows. */
function plainlyShows({ object, box, level }: Fragment, grounds: Ground[]): boolean {
  const paint = object.fill ?? object.stroke;
  if (!paint) return false;
  for (const ground of grounds) {
    const { colour } = ground;
    const shared = overlapX(ground.box, box);
    if (shared < 1 && shared < widthOf(box) / 2) continue;
    if (ground.object.order > object.order) {
      if (!colour || colour.alpha > 255 - PLAIN_CONTRAST) return false;
    } else if (!colour) {
      // Dark text is put on a large picture to be read. A picture of its own height may be a bar that blots it out.
      return contrastOf(paint, WHITE) > 127 && heightOf(ground.box) > 4 * heightOf(level);
    } else if (contrastOf(paint, colour) < PLAIN_CONTRAST) return false;
    else if (ground.solid && shared > widthOf(box) - 1) return true;
  }
  return contrastOf(paint, WHITE) >= PLAIN_CONTRAST;
}

/** A word that runs out of its cell is kept whole: a piece of it would be a wrong value. */
const isOutside = (clip: Box, { box }: Fragment) =>
  overlapX(clip, box) < Math.min(2, widthOf(box) / 2) || overlapY(clip, box) < Math.min(2, heightOf(box) / 2);

const isTiny = ({ text, level }: Fragment) =>
  heightOf(level) < TINIEST && widthOf(level) < TINIEST * text.length && /[\p{L}\p{N}]/u.test(text);

/** Gives a function that finds the text which PDFium left out as a repeat of an object. It may be the copy that shows. */
function repeatFinder({ objects }: TextPage, fragments: Fragment[]): (object: PdfObject) => PdfObject[] {
  const unlisted = once(() => {
    const listed = new Set(fragments.map(({ object }) => object));
    return objects.filter((object) => object.kind === "text" && isPainted(object) && !listed.has(object));
  });
  return ({ box }) =>
    unlisted().filter((other) => sharedArea(box, other.box) > 0.5 * Math.max(areaOf(box), areaOf(other.box)));
}

/** A layer that is switched off, or a mask, hides a whole group in a way that only drawing it reveals. */
function groupOf({ pdfium }: TextPage, object: PdfObject): number | undefined {
  if (pdfium._FPDFPageObj_HasTransparency(object.handle)) return object.handle;
  return layerOf(pdfium, object) ?? object.form?.handle;
}

/** Sorts text by what can be told without drawing the page. What is in none of these lists plainly shows. */
function sortOut(
  page: TextPage,
  fragments: Fragment[],
  groundsAt: (box: Box) => Ground[],
  repeatsOf: (object: PdfObject) => PdfObject[],
) {
  const [unpainted, gone, doubted]: Fragment[][] = [[], [], []];
  const groups = new Map<number, Fragment[]>();
  for (const some of stretchesOf(fragments, (last, next) => last.object === next.object)) {
    const { object } = some[0];
    if (!isPainted(object) && repeatsOf(object).length === 0) {
      for (const fragment of some) unpainted.push(fragment);
      continue;
    }
    const clips = clipsOf(page.pdfium, object);
    const group = groupOf(page, object);
    if (group && !groups.has(group)) groups.set(group, []);
    const allTiny = some.some(isTiny);
    for (const fragment of some) {
      if (clips.some((clip) => isOutside(clip, fragment)))
        (repeatsOf(object).length > 0 ? doubted : gone).push(fragment);
      else if (allTiny) gone.push(fragment);
      else if (!plainlyShows(fragment, groundsAt(fragment.box))) doubted.push(fragment);
      else if (group) groups.get(group)?.push(fragment);
    }
  }
  return { unpainted, gone, doubted, groups: [...groups.values()] };
}

/**
 * Parts a page's text into what a person sees and what is hidden. The page is drawn only where there is doubt.
 * A scan's own text layer counts as seen, and the page is `scanned` if that is most of its text.
 */
export function visibleText(
  page: TextPage,
  all: Fragment[],
): { seen: Fragment[]; hidden: Fragment[]; scanned: boolean } {
  const groundsAt = groundFinder(page, page.objects);
  const repeatsOf = repeatFinder(page, all);
  const { unpainted, gone, doubted, groups } = sortOut(page, all, groundsAt, repeatsOf);
  const drawable = (fragment: Fragment) => canBeDrawn(page, fragment);

  const bySample = new Map<Letter, Fragment[]>();
  for (const group of groups) {
    const sample = group.find(drawable);
    if (sample) bySample.set(lettersOf(page, sample)[0], group);
  }
  const inHiddenGroups = unseenAmong(page, [...bySample.keys()], repeatsOf).flatMap(
    (sample) => bySample.get(sample) ?? [],
  );
  const spelled = new Map(
    [...doubted, ...inHiddenGroups].filter(drawable).map((each) => [each, lettersOf(page, each)]),
  );
  const covered = unseenAmong(page, [...spelled.values()].flat(), repeatsOf);

  const layer = scanLayerOf(page, { all, unpainted, covered }, groundsAt);
  const hidden = new Set([...unpainted, ...gone, ...covered]);
  for (const fragment of layer) hidden.delete(fragment);
  const seen =
    hidden.size === 0
      ? all
      : all.flatMap((fragment) => {
          const letters = spelled.get(fragment);
          if (letters?.some((letter) => hidden.has(letter))) return letters.filter((letter) => !hidden.has(letter));
          return hidden.has(fragment) ? [] : [fragment];
        });
  return { seen, hidden: [...hidden], scanned: layer.length > 0 && letterCount(layer) > letterCount(seen) / 2 };
}
