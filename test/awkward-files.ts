import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { degrees, PDFDocument } from "@cantoo/pdf-lib";
import { range } from "es-toolkit";
import sharp from "sharp";
import { ZipFile } from "yazl";
import { renderPage } from "@/lib/documents/render-page";
import { writeTextPdf } from "./text-pdf";

const FONT = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>";

const streamOf = (content: string | Buffer) =>
  `<</Filter/FlateDecode>>stream\n${deflateSync(content).toString("latin1")}\nendstream`;

/** A PDF written out by hand. Every page shows the first of `objects`, which is number 3; the rest follow it. */
function rawPdf(objects: string[], { pages = 1, resources = FONT } = {}): Buffer {
  const kids = range(pages).map((index) => `${3 + objects.length + index} 0 R`);
  const all = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids.join(" ")}]/Count ${pages}/MediaBox[0 0 400 240]/Resources<<${resources}>>>>`,
    ...objects,
    ...kids.map(() => "<</Type/Page/Parent 2 0 R/Contents 3 0 R>>"),
  ];
  const body = all.map((object, index) => `${index + 1} 0 obj ${object} endobj`).join("\n");
  return Buffer.from(`%PDF-1.4\n${body}\ntrailer<</Root 1 0 R>>\nstartxref 0`, "latin1");
}

export const pdfSaying = (text: string, pages = 1) =>
  rawPdf([streamOf(`BT/F 14 Tf 30 150 Td(${text})Tj ET`)], { pages });

/** Its page unpacks to 2 GB, which makes PDFium abort. */
const crashingPdf = () => rawPdf([`[${"4 0 R ".repeat(128)}]`, streamOf(Buffer.alloc(2 ** 24, " "))]);

/** It has no text, and takes many minutes to draw. */
export const hangingPdf = () =>
  rawPdf([streamOf(`/G gs ${"0 0 m 400 0 l 390 240 l 0 240 l f ".repeat(100_000)}`)], {
    resources: "/ExtGState<</G<</ca 0.5>>>>",
  });

/** A ZIP as the Finder makes it: with resource forks, decomposed accents, and no flag to say that names are UTF-8. */
export async function macZip(files: Record<string, Buffer>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, bytes] of Object.entries({ ...files, ".DS_Store": Buffer.from("Bud1") })) {
    zip.addReadStream(Readable.from(bytes), name.normalize("NFD"));
    zip.addBuffer(Buffer.from("\0\x05\x16\x07"), `__MACOSX/${name.normalize("NFD").replace(/[^/]*$/, "._$&")}`);
  }
  zip.end();
  const bytes = await buffer(zip.outputStream);
  for (let at = bytes.indexOf("PK\x01\x02"); at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1)) bytes[at + 9] &= ~0x08;
  return bytes;
}

async function changedPdf(text: string, change: (pdf: PDFDocument) => void): Promise<Buffer> {
  const pdf = await PDFDocument.create();
  pdf.addPage([400, 240]).drawText(text, { x: 30, y: 150, size: 14 });
  change(pdf);
  return Buffer.from(await pdf.save());
}

const CORNER = { x0: 0, y0: 0, x1: 0.3, y1: 0.1 };

export const ORDER_PATTERN = "(?:Order number|Restricted but)\\s+(\\w+)";

/** Each file with what `ORDER_PATTERN` finds in it, or else with the cause for which it is refused. */
export async function awkwardFiles(folder: string) {
  const saying = (order: number) => `Order number ${order}`;
  const photo = sharp(
    (await renderPage({ file: await writeTextPdf(folder, [[saying(48213)]]), page: 1, region: CORNER, dpi: 300 }))
      .bytes,
  );
  const inPhoto = "48213";
  const readable: Record<string, [bytes: Buffer, order: string]> = {
    "restricted.pdf": [await readFile("test/files/restricted.pdf"), "readable"],
    "wrong extension.png": [pdfSaying(saying(1)), "1"],
    "sideways.pdf": [await changedPdf(saying(2), (pdf) => pdf.getPage(0).setRotation(degrees(90))), "2"],
    "form.pdf": [
      await changedPdf("Order number", (pdf) => {
        const field = pdf.getForm().createTextField("order");
        field.setText("3");
        field.addToPage(pdf.getPage(0), { x: 130, y: 145, height: 20 });
      }),
      "3",
    ],
    "nul.pdf": [pdfSaying(`${saying(4)} A\\000B`), "4"],
    "2,000 pages.pdf": [pdfSaying(saying(5), 2000), "5"],
    "Bob's invoices (Q1).pdf": [pdfSaying(saying(6)), "6"],
    "请求书.PDF": [pdfSaying(saying(7)), "7"],
    "=1+1 <img src=x onerror=alert(1)> 100%.pdf": [pdfSaying(`${saying(8)} <script>alert\\(1\\)</script>`), "8"],
    "Café/alike.pdf": [pdfSaying(saying(9)), "9"],
    "Bar/alike.pdf": [pdfSaying(saying(10)), "10"],
    "turned.jpg": [await photo.clone().rotate(-90).withMetadata({ orientation: 6 }).jpeg().toBuffer(), inPhoto],
    "cmyk.jpg": [await photo.clone().toColourspace("cmyk").jpeg().toBuffer(), inPhoto],
    "photo.HEIC": [await readFile("test/files/photo.heic"), inPhoto],
  };
  const refused: Record<string, [bytes: Buffer, cause: string]> = {
    "locked.pdf": [await readFile("test/files/locked.pdf"), "locked with a password"],
    "truncated.pdf": [pdfSaying(saying(11)).subarray(0, 300), "damaged or cut short"],
    "empty.pdf": [Buffer.alloc(0), "is empty"],
    "web page.pdf": [Buffer.from("<html>Session expired</html>"), "not a PDF or an image"],
    "5,001 pages.pdf": [pdfSaying(saying(12), 5001), "5001 pages; the limit is 5000"],
    "crashes.pdf": [crashingPdf(), "crashed the reader"],
  };
  return { readable, refused };
}
