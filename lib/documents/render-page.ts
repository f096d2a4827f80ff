import { DocTuneError } from "@/lib/errors";
import { heightOf, toFractions, WHOLE_PAGE, widthOf } from "./geometry";
import { MAX_DRAWN_PIXELS } from "./limits";
import { withDocument, withPage } from "./open-document";
import type { OpenPage } from "./open-page";
import type { Box, DocumentFile, Page } from "./page";
import { type Grey, greyOf, imageOf, type Raster, rotated } from "./raster";
import { straightened } from "./straighten-page";

export type View = {
  /** 150 unless this or `width` is given. */
  dpi?: number;
  /** In pixels, of what is shown, before it is rotated. */
  width?: number;
  region?: Box;
  /** Degrees clockwise. */
  rotate?: number;
};

export type PageImage = { bytes: Uint8Array; mediaType: "image/jpeg"; width: number; height: number };

export async function drawView(
  page: OpenPage,
  { dpi = 150, width, region = WHOLE_PAGE, rotate }: View,
): Promise<Raster> {
  const shown = toFractions(region, { width: 1, height: 1 });
  const [across, down] = [widthOf(shown) * page.width, heightOf(shown) * page.height];
  if (!(across > 0 && down > 0)) throw new DocTuneError("invalid", "That region covers none of the page.");
  const scale = Math.min(width ? width / across : dpi / 72, Math.sqrt(MAX_DRAWN_PIXELS / (across * down)));
  const raster = await page.draw(scale, shown);
  return rotated(raster, rotate ?? 0);
}

/** A picture of one page, counted from 1, or of a part of it. */
export async function renderPage({
  file,
  page,
  ...view
}: View & { file: DocumentFile; page: number }): Promise<PageImage> {
  const raster = await withDocument(file, (document) => withPage(document, page, (open) => drawView(open, view)));
  const bytes = await (await imageOf(raster)).jpeg({ quality: 85 }).toBuffer();
  return { bytes, mediaType: "image/jpeg", width: raster.width, height: raster.height };
}

/** A page that has been read, stood upright at this many pixels across. */
export const uprightGrey = async (
  open: OpenPage,
  { turn, straightening }: Pick<Page, "turn" | "straightening">,
  width: number,
): Promise<Grey> =>
  greyOf(await drawView(straightened(open, straightening), { width, rotate: Math.round(turn / 90) * 90 }));
