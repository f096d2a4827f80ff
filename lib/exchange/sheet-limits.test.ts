import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { ZipFile } from "yazl";
import { workbookOfRows } from "@/test/sized-files";
import { readLabelFile } from "./read-label-file";

/** A workbook of two rows, with each piece of XML put in before the tag that is its key. */
async function workbookWith(additions: Record<string, string>): Promise<Buffer> {
  const [source, zip] = [await yauzl.fromBufferPromise(await workbookOfRows(2)), new ZipFile()];
  for await (const entry of source.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    let xml = String(await buffer(await source.openReadStreamPromise(entry)));
    for (const [tag, more] of Object.entries(additions)) xml = xml.replace(tag, () => more + tag);
    zip.addBuffer(Buffer.from(xml), entry.fileName);
  }
  zip.end();
  return buffer(zip.outputStream);
}

const read = (name: string, content: Buffer | string) =>
  readLabelFile({ name, bytes: Buffer.from(content), schema: undefined, matching: {}, documents: ["0.pdf"] });

test("a workbook is read though a drop-down and a named range cover its whole sheet", async () => {
  const workbook = await workbookWith({
    "</worksheet>": '<dataValidations><dataValidation type="list" sqref="A1:XFD1048576"/></dataValidations>',
    "</workbook>": '<definedNames><definedName name="all">Labels!$A$1:$XFD$1048576</definedName></definedNames>',
  });
  expect((await read("a.xlsx", workbook)).records).toMatchObject([{ document: "0.pdf" }]);
});

test("a workbook is read though a cell in its far corner has a format", async () => {
  const workbook = await workbookWith({ "</sheetData>": '<row r="1048576"><c r="XFD1048576" s="0"/></row>' });
  expect((await read("a.xlsx", workbook)).records).toMatchObject([{ document: "0.pdf" }]);
});

const farCells = () =>
  Array.from({ length: 200 }, (_, at) => `<row r="${9 + at}"><c r="XFD${9 + at}"><v>1</v></c></row>`);

test.each([
  ["a.xlsx", "200,000 rows", () => workbookWith({ "</sheetData>": "<row/>".repeat(200_000) })],
  ["a.xlsx", "2,000,000 cells", () => workbookWith({ "</sheetData>": farCells().join("") })],
  [
    "a.xlsx",
    "2,000,000 cells",
    () => workbookWith({ "</worksheet>": '<mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>' }),
  ],
  ["a.csv", "200,000 rows", () => "\r".repeat(200_001)],
  ["a.csv", "2,000,000 cells", () => ";".repeat(2_000_001)],
  ["a.csv", "5,000 columns", () => `file,${Array.from({ length: 5000 }, (_, at) => `c${at}`)}\n0.pdf,1`],
  ["a.jsonl", "200,000 rows", () => "{}\n".repeat(200_001)],
])("%s is refused past %s", async (name, limit, content) => {
  await expect(read(name, await content())).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringContaining(limit),
  });
});
