import type { OpenPage } from "@/lib/documents/open-page";
import { openPdf } from "@/lib/documents/open-pdf";
import { imageOf, loadSharp, type Raster } from "@/lib/documents/raster";
import { drawView } from "@/lib/documents/render-page";
import type { Random } from "@/lib/random";
import { emptyPdf, PageCanvas, type Paper } from "./page-canvas";

const DPI = 150;

/** What a scanner's own OCR takes for what. */
const SLIPS: Record<string, string> = { 3: "8", 5: "6", 8: "3", 1: "7", m: "rn", e: "c", h: "b", E: "F", O: "D" };
const SLIP_CHANCE = 0.16;

async function withFirstPage<T>(bytes: Uint8Array, work: (page: OpenPage) => Promise<T>): Promise<T> {
  const document = await openPdf(bytes);
  const page = await document.openPage(1);
  return work(page).finally(() => {
    page.close();
    document.close();
  });
}

/** A drawing as a JPEG, as logos usually come. */
export async function pictureOf(paper: Paper, draw: (canvas: PageCanvas) => void): Promise<Uint8Array> {
  const pdf = await emptyPdf();
  draw(new PageCanvas(pdf, paper));
  const raster = await withFirstPage(await pdf.save(), (page) => drawView(page, { dpi: 200 }));
  return new Uint8Array(await (await imageOf(raster)).jpeg({ quality: 90 }).toBuffer());
}

async function photocopy(raster: Raster, random: Random): Promise<Uint8Array> {
  const { data, info } = await (await imageOf(raster)).greyscale().raw().toBuffer({ resolveWithObject: true });
  for (let at = 0; at < data.length; at++) {
    const grain = random();
    data[at] = grain < 0.0002 ? 120 : 14 + data[at] * 0.89 + grain * 12;
  }
  const sharp = await loadSharp();
  const image = sharp(data, { raw: { width: info.width, height: info.height, channels: 1 } });
  return new Uint8Array(await image.toColourspace("b-w").jpeg({ quality: 60 }).toBuffer());
}

/**
 * The first page as a grey, grainy picture. A plain scan is slightly crooked and has no text. A searchable one was
 * straightened by the scanner, which hid its own faulty reading behind the picture.
 */
export function scanPdf(bytes: Uint8Array, random: Random, searchable = false): Promise<Uint8Array> {
  return withFirstPage(bytes, async (page) => {
    const raster = await drawView(page, { dpi: DPI, rotate: searchable ? 0 : (random() - 0.5) * 1.6 });
    const pdf = await emptyPdf();
    const canvas = new PageCanvas(pdf, {
      family: "sans",
      size: 10,
      width: (raster.width * 72) / DPI,
      height: (raster.height * 72) / DPI,
    });
    await canvas.picture(await photocopy(raster, random));
    for (const word of searchable ? page.textLayer().words : []) {
      const slipped = [...word.text].map((letter) => (random() < SLIP_CHANCE && SLIPS[letter]) || letter);
      canvas.hiddenText(slipped.join(""), word);
    }
    return pdf.save();
  });
}
