import { MAX_DRAWN_PIXELS } from "./limits";
import { isPainted, ownMatrix, type PdfObject } from "./pdf-objects";
import { bytesFrom, type PdfPage } from "./pdfium";
import { loadSharp, type Raster, rasterOf } from "./raster";

/** In points. */
const SLACK = 1;
const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);

/** The opaque picture that fills a page, if nothing is painted over it. */
function solePicture({ pdfium, width, height }: PdfPage, objects: PdfObject[]): PdfObject | undefined {
  const top = objects.findLast((object) => object.kind !== "form" && (object.kind !== "text" || isPainted(object)));
  if (top?.kind !== "picture" || pdfium._FPDFPageObj_HasTransparency(top.handle)) return undefined;
  // One picture over another has a mask, as in a scan that is compressed in layers.
  if (objects.some((other) => other.kind === "picture" && other !== top)) return undefined;
  const { x0, y0, x1, y1 } = top.box;
  return [x0, y0, x1 - width, y1 - height].every((off) => Math.abs(off) < SLACK) ? top : undefined;
}

/**
 * A page that is one JPEG, at `across` pixels wide. Native code decodes it about three times as fast as PDFium.
 * Nothing if the page is any other, or the JPEG cannot be decoded here.
 */
export async function drawSoleJpeg(page: PdfPage, objects: PdfObject[], across: number): Promise<Raster | undefined> {
  const { pdfium } = page;
  const picture = solePicture(page, objects);
  if (!picture) return undefined;
  const { a, b, c, d } = ownMatrix(pdfium, picture);
  const quarters = Math.round((2 * Math.atan2(b, a)) / Math.PI) & 3;
  const [isMirrored, isAslant] = [a * d - b * c > 0, Math.min(Math.abs(a), Math.abs(b)) > SLACK];
  const down = Math.round((across * page.height) / page.width);
  if (isMirrored || isAslant || down < 1 || down > 4 * across) return undefined;
  const bytes = bytesFrom(pdfium, (...buffer) => pdfium._FPDFImageObj_GetImageDataRaw(picture.handle, ...buffer));
  if (!bytes.subarray(0, JPEG_START.length).equals(JPEG_START)) return undefined;
  const image = (await loadSharp())(bytes, { limitInputPixels: MAX_DRAWN_PIXELS, ignoreIcc: true })
    .rotate(90 * quarters)
    .resize(across, down, { fit: "fill", kernel: "cubic" });
  return rasterOf(image).catch(() => undefined);
}
