import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { readLabelFile } from "./read-label-file";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MAIN = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${OFFICE}"`;

const links = (...targets: string[][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${OFFICE}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** A workbook as Excel writes it, whose cell B2 has this type, content and format. */
function workbookWith({ type = "n", content, format = "General", after = "", settings = "" }) {
  const word = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const files = {
    "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": links(
      ["worksheet", "worksheets/sheet1.xml"],
      ["styles", "styles.xml"],
      ["sharedStrings", "sharedStrings.xml"],
    ),
    "xl/workbook.xml": `<workbook ${MAIN}>${settings}<sheets><sheet name="Labels" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/sharedStrings.xml": `<sst ${MAIN}><si><r><rPr><b/></rPr><t>Birch</t></r><r><t xml:space="preserve"> Garage</t></r></si></sst>`,
    "xl/styles.xml": `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    "xl/worksheets/_rels/sheet1.xml.rels": links(["hyperlink", "https://example.com/"]),
    "xl/worksheets/sheet1.xml": `<worksheet ${MAIN}><sheetData>
      <row r="1">${word("A1", "file")}${word("B1", "value")}</row>
      <row r="2">${word("A2", "a.pdf")}<c r="B2" s="1" t="${type}">${content}</c></row>
      <row r="3">${word("A3", "b.pdf")}</row></sheetData>${after}</worksheet>`,
  };
  const zip = new ZipFile();
  for (const [name, xml] of Object.entries(files)) zip.addBuffer(Buffer.from(xml), name);
  zip.end();
  return buffer(zip.outputStream);
}

const KINDS = {
  text: { type: "string" },
  number: { type: "number" },
  boolean: { type: "boolean" },
  date: { type: "string", format: "date" },
};

async function recordsOf(kind, cell) {
  const schema = fromJsonSchema({ properties: { value: KINDS[kind] } });
  const request = {
    name: "a.xlsx",
    bytes: await workbookWith(cell),
    schema,
    matching: {},
    documents: ["a.pdf", "b.pdf"],
  };
  return (await readLabelFile(request)).records;
}

const SUM = "<f>0.1+0.2</f><v>0.30000000000000004</v>";
const IN_1904 = '<workbookPr date1904="1"/>';

test.each([
  ["text", "00123", { content: "<v>123</v>", format: "00000" }],
  ["text", "0.3", { content: SUM }],
  ["number", 0.3, { content: SUM }],
  ["number", 0, { content: "<f>1-1</f><v>0</v>" }],
  ["number", 0.19, { content: "<v>0.19</v>", format: "0%" }],
  ["text", "FALSE", { type: "b", content: "<v>0</v>" }],
  ["boolean", false, { type: "b", content: "<f>1=2</f><v>0</v>" }],
  ["text", "12:00", { content: "<v>0.5</v>", format: "hh:mm" }],
  ["text", "36:00", { content: "<v>1.5</v>", format: "[h]:mm" }],
  ["text", "30 days", { content: "<v>30</v>", format: "0\\ \\d\\a\\y\\s" }],
  ["text", "30 days", { content: "<v>30</v>", format: 'd "days"' }],
  ["number", 30, { content: "<v>30</v>", format: 'd "days"' }],
  ["number", 30, { content: "<v>30</v>", format: '0 "days"' }],
  ["text", "Mar 2024", { content: "<v>45380</v>", format: "mmm yyyy" }],
  ["text", "2024-03-29", { content: "<v>45380</v>", format: "m/d/yy" }],
  ["text", "2024-03-29 18:00:00", { content: "<v>45380.75</v>", format: "m/d/yy h:mm" }],
  ["date", "2024-03-29", { content: "<v>45380.75</v>", format: "m/d/yy h:mm" }],
  ["date", "2024-03-29", { content: "<v>45380</v>" }],
  ["date", "2024-03-29", { content: "<v>43918</v>", settings: IN_1904 }],
  ["date", "2024-03-29", { content: "<v>43918</v>", format: "d-mmm", settings: IN_1904 }],
  [
    "text",
    "Birch Garage",
    { type: "s", content: "<v>0</v>", after: '<hyperlinks><hyperlink ref="B2" r:id="rId1"/></hyperlinks>' },
  ],
])("a %s field gets %j from %j", async (kind, value, cell) => {
  expect((await recordsOf(kind, cell))[0]).toMatchObject({ values: { value }, problems: [] });
});

test("a merged formula gives its result to every row that it covers", async () => {
  const records = await recordsOf("text", { content: SUM, after: '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>' });
  expect(records.map(({ values }) => values)).toEqual([{ value: "0.3" }, { value: "0.3" }]);
});

test.each([
  ["text", "gives the error #N/A", { type: "e", content: "<f>NA()</f><v>#N/A</v>" }],
  ["text", "has no result yet", { content: "<f>1+1</f>" }],
  ["number", "“2024-05-01” is not a number", { content: "<v>45413</v>", format: "dd.mm.yyyy" }],
  ["date", "“12:00” is not a date", { content: "<v>0.5</v>", format: "hh:mm" }],
])("a %s field stays unlabelled where the cell %s", async (kind, problem, cell) => {
  const [{ values, problems }] = await recordsOf(kind, cell);
  expect({ values, problems }).toEqual({ values: {}, problems: [expect.stringContaining(problem)] });
});
