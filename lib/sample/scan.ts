import { openPdf } from "@/lib/documents/open-pdf";
import { imageOf, loadSharp, type Raster } from "@/lib/documents/raster";
import { drawView } from "@/lib/documents/render-page";
import type { Random } from "@/lib/random";
import { emptyPdf } from "./sheet";

const DPI = 150;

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

/** The same pages as grey, grainy, slightly crooked pictures, with no text layer. */
export async function scanPdf(bytes: Uint8Array, random: Random): Promise<Uint8Array> {
  const [original, scan] = [await openPdf(bytes), await emptyPdf()];
  try {
    for (let number = 1; number <= original.pages; number++) {
      const page = await original.openPage(number);
      const raster = await drawView(page, { dpi: DPI, rotate: (random() - 0.5) * 1.6 }).finally(page.close);
      const size = { width: (raster.width * 72) / DPI, height: (raster.height * 72) / DPI };
      scan.addPage([size.width, size.height]).drawImage(await scan.embedJpg(await photocopy(raster, random)), size);
    }
  } finally {
    original.close();
  }
  return scan.save();
}
