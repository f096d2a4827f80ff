import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { ZipFile } from "yazl";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { writeSheets } from "@/lib/exchange/write-sheet";
import { hashBytes } from "@/lib/hash";
import { hasLibreOffice } from "@/test/services";
import { officeToPdf } from "./office-to-pdf";
import { readDocument } from "./read-document";

const folder = await mkdtemp(path.join(tmpdir(), "doctune-office-test-"));
afterAll(() => rm(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function zipOf(files: Record<string, string>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}

const OPEN_XML = "http://schemas.openxmlformats.org";

const docxOf = (text: string) =>
  zipOf({
    "[Content_Types].xml": `<Types xmlns="${OPEN_XML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    "_rels/.rels": `<Relationships xmlns="${OPEN_XML}/package/2006/relationships"><Relationship Id="a" Type="${OPEN_XML}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    "word/document.xml": `<w:document xmlns:w="${OPEN_XML}/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`,
  });

function odtOf(body: string) {
  const [urn, type] = ["urn:oasis:names:tc:opendocument:xmlns", "application/vnd.oasis.opendocument.text"];
  const names = `xmlns:office="${urn}:office:1.0" xmlns:text="${urn}:text:1.0" xmlns:draw="${urn}:drawing:1.0" xmlns:svg="${urn}:svg-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"`;
  return zipOf({
    mimetype: type,
    "META-INF/manifest.xml": `<m:manifest xmlns:m="${urn}:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="${type}"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>`,
    "content.xml": `<office:document-content ${names}><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
  });
}

async function textOf(bytes: Uint8Array): Promise<string> {
  const file = { hash: hashBytes(bytes), path: path.join(folder, hashBytes(bytes)) };
  await writeFile(file.path, bytes);
  const pages = await readDocument({ file, settings: readSettingsSchema.parse({ ocr: "none" }) });
  return pages.flatMap(({ lines }) => lines.map((line) => line.map(({ text }) => text).join(" "))).join("\n");
}

test.runIf(hasLibreOffice)("Word and Excel files are read as they print", async () => {
  const sheets = [{ name: "Order", rows: [["Bolts", 12.5]] }];
  const [word, excel] = await Promise.all([
    docxOf("Reçu 4711").then(textOf),
    writeSheets({ format: "xlsx", sheets }).then(textOf),
  ]);
  expect(word).toBe("Reçu 4711");
  expect(excel).toContain("Bolts 12.5");
});

test.runIf(hasLibreOffice)("what a file links to is not fetched, from the network or from the disk", async () => {
  const asked = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [note, picture] = ["note.txt", "picture.png"].map((name) => path.join(folder, name));
  await writeFile(note, "Confidential");
  await sharp({ create: { width: 137, height: 91, channels: 3, background: "red" } }).toFile(picture);
  const links = [`http://127.0.0.1:${server.address().port}/a`, pathToFileURL(note), pathToFileURL(picture)].map(
    (url, index) => `
      <text:p><draw:frame svg:width="3cm" svg:height="2cm"><draw:image xlink:href="${url}"/></draw:frame></text:p>
      <text:section text:name="s${index}"><text:section-source xlink:href="${url}" text:filter-name="Text"/><text:p/></text:section>`,
  );
  const bytes = await odtOf(`<text:p>Order 12</text:p>${links.join("")}`);
  const text = await textOf(bytes);
  server.close();
  expect(text).toContain("Order 12");
  expect(text).not.toContain("Confidential");
  expect((await officeToPdf({ hash: hashBytes(bytes), bytes, extension: "odt" })).includes("/Width 137")).toBe(false);
  expect(asked).toEqual([]);
});

test("without LibreOffice, a Word file is refused with the advice to install it", async () => {
  vi.stubEnv("DOCTUNE_LIBREOFFICE", path.join(folder, "missing"));
  await expect(textOf(await docxOf("Order 13"))).rejects.toThrow("Install LibreOffice");
});
