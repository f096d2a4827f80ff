import {
  beginText,
  endText,
  fill,
  moveText,
  PDFDocument,
  type PDFFont,
  type PDFName,
  type PDFPage,
  rectangle,
  StandardFonts,
  setFillingRgbColor,
  setFontAndSize,
  setTextRenderingMode,
  showText,
  TextRenderingMode,
} from "@cantoo/pdf-lib";
import { memoize, sumBy } from "es-toolkit";
import type { Box } from "@/lib/documents/page";

/** Fonts that every PDF reader has, regular and bold. */
const FAMILIES = {
  sans: [StandardFonts.Helvetica, StandardFonts.HelveticaBold],
  serif: [StandardFonts.TimesRoman, StandardFonts.TimesRomanBold],
  typewriter: [StandardFonts.Courier, StandardFonts.CourierBold],
};

export const INK = 0x1f2430;
export const GREY = 0x646b78;
const RULE = 0xcfd3da;
export const WHITE = 0xffffff;

export type Paper = { width: number; height: number; family: keyof typeof FAMILIES; size: number };
export type Pen = { size?: number; bold?: boolean; color?: number; align?: "left" | "centre" | "right" };

const paint = (color: number) =>
  setFillingRgbColor((color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255);

export const emptyPdf = (): Promise<PDFDocument> => PDFDocument.create({ updateMetadata: false });

/** A PDF being drawn, in points from the top left corner of its current page. */
export class PageCanvas {
  private readonly fonts: { font: PDFFont; widthOf: (character: string) => number }[];
  private readonly pages: { page: PDFPage; fontNames: PDFName[] }[] = [];
  private current = 0;

  constructor(
    private readonly pdf: PDFDocument,
    readonly paper: Paper,
  ) {
    this.fonts = FAMILIES[paper.family].map((name) => {
      const font = pdf.embedStandardFont(name);
      // pdf-lib measures a whole text with kerning that it does not draw.
      return { font, widthOf: memoize((character: string) => font.widthOfTextAtSize(character, 1)) };
    });
    this.addPage();
  }

  addPage(): void {
    const page = this.pdf.addPage([this.paper.width, this.paper.height]);
    const fontNames = this.fonts.map(({ font }) => page.node.newFontDictionary(font.name, font.ref));
    this.current = this.pages.push({ page, fontNames }) - 1;
  }

  onEveryPage(draw: (number: number, count: number) => void): void {
    for (const index of this.pages.keys()) {
      this.current = index;
      draw(index + 1, this.pages.length);
    }
  }

  private widthOf(text: string, { size = this.paper.size, bold = false }: Pen): number {
    return size * sumBy([...text], this.fonts[Number(bold)].widthOf);
  }

  /** `y` is the baseline. */
  text(text: string, x: number, y: number, pen: Pen = {}): void {
    const { size = this.paper.size, bold = false, color = INK, align = "left" } = pen;
    const { page, fontNames } = this.pages[this.current];
    const left = x - this.widthOf(text, pen) * { left: 0, centre: 0.5, right: 1 }[align];
    page.pushOperators(
      paint(color),
      beginText(),
      setFontAndSize(fontNames[Number(bold)], size),
      moveText(left, this.paper.height - y),
      showText(this.fonts[Number(bold)].font.encodeText(text)),
      endText(),
    );
  }

  /** Text that can be searched but not seen, filling a box. All text on the page after it is hidden too. */
  hiddenText(text: string, { x0, x1, y0, y1 }: Box): void {
    this.pages[this.current].page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    this.text(text, x0, y1 - (y1 - y0) / 5, { size: (x1 - x0) / this.widthOf(text, { size: 1 }) });
  }

  /** A JPEG across the top of the page. */
  async picture(jpeg: Uint8Array): Promise<void> {
    const image = await this.pdf.embedJpg(jpeg);
    const { width, height } = image.scale(this.paper.width / image.width);
    this.pages[this.current].page.drawImage(image, { y: this.paper.height - height, width, height });
  }

  /** Returns the baseline of the line that would follow. */
  lines(texts: string[], x: number, y: number, pen: Pen = {}): number {
    const step = (pen.size ?? this.paper.size) * 1.35;
    for (const [index, text] of texts.entries()) this.text(text, x, y + index * step, pen);
    return y + texts.length * step;
  }

  wrap(text: string, width: number, pen: Pen = {}): string[] {
    const lines: string[] = [];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && this.widthOf(longer, pen) <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  box(x: number, y: number, width: number, height: number, color: number): void {
    const shape = rectangle(x, this.paper.height - y - height, width, height);
    this.pages[this.current].page.pushOperators(paint(color), shape, fill());
  }

  rule(from: number, to: number, y: number, color = RULE, thickness = 0.6): void {
    this.box(from, y, to - from, thickness, color);
  }
}
