import { seededRandom } from "@/lib/random";
import type { JsonObject } from "@/lib/values/json";
import { conventionsOf } from "./conventions";
import { dice, inventInvoice, labelOf } from "./invoice";
import { banded } from "./layouts/banded";
import { german } from "./layouts/german";
import { letterhead } from "./layouts/letterhead";
import { sidebar } from "./layouts/sidebar";
import { studio } from "./layouts/studio";
import { typewritten } from "./layouts/typewritten";
import { emptyPdf, GREY, PageCanvas } from "./page-canvas";
import { pictureOf, scanPdf } from "./scan";

const LAYOUTS = { banded, letterhead, german, studio, typewritten, sidebar };
type LayoutName = keyof typeof LAYOUTS;
const LAYOUT_NAMES = Object.keys(LAYOUTS) as LayoutName[];

export type SampleOptions = {
  /** 60 unless given. The first half is for eval, the rest for test. */
  documents?: number;
  /**
   * How many of them are scans, of one page each: one in five unless given. Two scans in three carry a faulty text
   * layer. With any scans, one vendor's letterhead is a picture; with none, nothing needs OCR.
   */
  scans?: number;
  seed?: number;
  layouts?: LayoutName[];
  /** Adds the fields that are not printed, and follow from the others by the rules of an accounts office. */
  conventions?: boolean;
};

export type SampleDocument = {
  /** Without an extension; the bytes are a PDF. */
  name: string;
  bytes: Uint8Array;
  label: JsonObject;
  split: "eval" | "test";
  /** The vendor, each of whom has a layout of their own. */
  segment: string;
};

/** Synthetic invoices with their labels. The same options give the same bytes. */
export async function* generateSample(options: SampleOptions = {}): AsyncGenerator<SampleDocument> {
  const { documents = 60, scans = Math.floor(documents / 5), seed = 1, layouts = LAYOUT_NAMES } = options;
  const seeds = seededRandom(seed);
  for (let index = 0; index < documents; index++) {
    const random = seededRandom(seeds() * 2 ** 32);
    const roll = dice(random);
    const { vendor, paper, banner, draw } = LAYOUTS[layouts[index % layouts.length]];
    const scanNumber = Math.floor(((index + 1) * scans) / documents);
    const scanned = scanNumber > Math.floor((index * scans) / documents);
    const invoice = inventInvoice(vendor, roll, !scanned);

    const pdf = await emptyPdf();
    const canvas = new PageCanvas(pdf, paper);
    if (banner && scans > 0)
      await canvas.picture(await pictureOf({ ...paper, height: banner.height }, (top) => banner.draw(top, vendor)));
    else banner?.draw(canvas, vendor);
    draw(canvas, invoice, roll);
    canvas.onEveryPage((number, count) => {
      const footer = `Synthetic sample, not a real invoice  ·  Page ${number} of ${count}`;
      canvas.text(footer, paper.width - 44, paper.height - 30, { size: 7.5, color: GREY, align: "right" });
    });
    const bytes = await pdf.save({ useObjectStreams: false });
    yield {
      name: `invoice-${String(index + 1).padStart(3, "0")}`,
      bytes: scanned ? await scanPdf(bytes, random, scanNumber % 3 !== 1) : bytes,
      label: { ...labelOf(invoice), ...(options.conventions && conventionsOf(invoice)) },
      split: index < documents / 2 ? "eval" : "test",
      segment: vendor.name,
    };
  }
}
