import { sumBy } from "es-toolkit";
import { boxOfPixels, fillBoxes, forEachBlob } from "@/lib/documents/blobs";
import { areaOf, boxAround, heightOf, sharedArea, toFractions, widthOf } from "@/lib/documents/geometry";
import type { OpenPage } from "@/lib/documents/open-page";
import type { Box, Page } from "@/lib/documents/page";
import type { Region } from "@/lib/documents/region";
import { uprightGrey } from "@/lib/documents/render-page";
import { withRegion } from "./regions";

const PIXELS_ACROSS = 200;
/** Of the page's width and height. */
const SMALLEST = 0.06;

/** Patches that differ from the paper and hold little text. */
async function pictureBoxes(open: OpenPage, page: Page, regions: Region[]): Promise<Box[]> {
  const grey = await uprightGrey(open, page, PIXELS_ACROSS);
  const paper = grey.data.toSorted()[Math.floor(grey.data.length * 0.7)];
  const mask = grey.data.map((shade) => Number(Math.abs(shade - paper) > 20));
  fillBoxes(mask, grey, page.lines.flat(), 0);
  let boxes: Box[] = [];
  forEachBlob(mask, grey, (pixels) => {
    const extent = boxOfPixels(pixels, grey);
    const box = toFractions(extent, grey);
    if (Math.min(widthOf(box), heightOf(box)) < SMALLEST || pixels.length < 0.12 * areaOf(extent)) return;
    if (sumBy(regions, (region) => sharedArea(region.box, box)) > 0.25 * areaOf(box)) return;
    const touching = boxes.filter((other) => sharedArea(other, box) > 0);
    boxes = [...boxes.filter((other) => !touching.includes(other)), boxAround([box, ...touching])];
  });
  return boxes;
}

/** A page's regions with its pictures and charts among them, each after the text above it. */
export async function withFigures(open: OpenPage, page: Page, regions: Region[]): Promise<Region[]> {
  return (await pictureBoxes(open, page, regions))
    .map((box): Region => ({ type: "figure", box, text: "", confidence: 1 }))
    .reduce(withRegion, regions);
}
