import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { labelFromValues } from "@/lib/labels/from-values";
import { confirmedValues } from "@/lib/labels/plain-values";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { inferSchema } from "@/lib/schema/infer-schema";
import { readLabelFile } from "./read-label-file";
import { toRows } from "./to-rows";
import { writeSheets } from "./write-sheet";

const text = { type: "string" };
const invoices = fromJsonSchema({
  properties: {
    number: text,
    date: { ...text, format: "date" },
    total: { type: "number" },
    tags: { type: "array", items: text },
    items: { type: "array", items: { properties: { what: text, price: { type: "number" } } } },
  },
});

async function read(name, content, options = {}) {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const reading = await readLabelFile({
    name,
    bytes,
    schema: invoices,
    matching: {},
    documents: ["in/a.pdf", "in/b.pdf"],
    ...options,
  });
  const labels = reading.records.map(({ values }) =>
    labelFromValues(reading.schema, values, { state: "confirmed", origin: "import" }),
  );
  const problems = [...reading.records, ...labels].flatMap((each) => each.problems);
  return { ...reading, problems, values: labels.map(({ label }) => confirmedValues(reading.schema, label)) };
}

const CLEAN = "file,number,date,total\na.pdf,00123,2024-03-29,1234.5\nb.pdf,7,2024-01-02,27.8\n";
const VALUES = [
  { number: "00123", date: "2024-03-29", total: 1234.5 },
  { number: "7", date: "2024-01-02", total: 27.8 },
];

describe("a sheet as people save it", () => {
  it.each([
    CLEAN,
    "\uFEFFInvoices, first quarter\r\n\r\nFile;NUMBER;Date;Total\r\nA.PDF;00123;29.03.2024;1.234,50\r\n;;;\r\nb;7;02.01.2024;27,80\r\n",
    "total\tdate\tnumber\tscan\n$1,234.50\t3/29/24\t00123\ta.pdf\n27.80\t1/2/24\t7\tb.pdf",
  ])("gives the same labels as a clean one: %j", async (content) => {
    expect(await read("labels.csv", content)).toMatchObject({ values: VALUES, problems: [] });
  });

  it.each([
    ["a count of days", "45380"],
    ["a time after it", "3/29/2024 14:30"],
  ])("reads a date as %s", async (_, date) => {
    expect((await read("labels.csv", `file,date\na.pdf,${date}`)).values).toEqual([{ date: "2024-03-29" }]);
  });

  it("leaves a failed formula unlabelled, and says so", async () => {
    expect(await read("labels.csv", "file,number,total\na.pdf,#N/A,5")).toMatchObject({
      values: [{ total: 5 }],
      problems: ["Row 2, number: its formula gives the error #N/A."],
    });
  });

  it("asks rather than guesses what could be read in two ways", async () => {
    const content = "file;date;total\na.pdf;03/04/2024;1.234";
    const unsure = await read("labels.csv", content);
    expect(unsure).toMatchObject({ values: [{}], unsettled: ["dayOrder", "decimalMark"] });
    expect(unsure.problems[0]).toBe("Row 2, date: “03/04/2024” could mean 2024-04-03 or 2024-03-04.");
    const told = await read("labels.csv", content, { matching: { dayOrder: "month-first", decimalMark: "," } });
    expect(told.values).toEqual([{ date: "2024-03-04", total: 1234 }]);
  });

  it("takes line items under a name that is written once", async () => {
    const { values } = await read("labels.csv", "file,total,what,price\na.pdf,5,Nuts,2\n,,Bolts,3\nb.pdf,0,,");
    expect(values).toEqual([
      {
        total: 5,
        items: [
          { what: "Nuts", price: 2 },
          { what: "Bolts", price: 3 },
        ],
      },
      { total: 0, items: [] },
    ]);
  });

  it("gives yes and no as true and false, since predictions are scored as they are read", async () => {
    const schema = fromJsonSchema({ properties: { paid: { type: "boolean" } } });
    const { records } = await read("labels.csv", "file,paid\na.pdf,TRUE\nb.pdf,no\n", { schema });
    expect(records.map(({ values }) => values)).toEqual([{ paid: true }, { paid: false }]);
  });

  it("takes the column headed as such for the file names, though numbers look like more of them", async () => {
    const { records } = await read("labels.csv", "total,file\n1,1.pdf\n1,7.pdf\n1,8.pdf", { documents: ["1.pdf"] });
    expect(records.map(({ document }) => document)).toEqual(["1.pdf", "7.pdf", "8.pdf"]);
  });

  it("names a row that has slipped, and reads the rest", async () => {
    const { values, problems } = await read("labels.csv", CLEAN.replace("1234.5", "1,234.5"));
    expect(values).toEqual([{}, VALUES[1]]);
    expect(problems).toEqual(["Row 2 has more cells than there are headings."]);
  });

  it("gives a project with no fields its schema", async () => {
    expect((await read("labels.csv", CLEAN, { schema: undefined })).values).toEqual(VALUES);
  });

  it("works out that a column holds numbers, though one has an exponent and one is missing", async () => {
    const { values } = await read("labels.csv", "file,total\na.pdf,1.2345E+03\nb.pdf,n/a", { schema: undefined });
    expect(values).toEqual([{ total: 1234.5 }, { total: null }]);
  });

  it("works out tables, amounts and numbers without losing any of them", async () => {
    const content = `file,due,total,paid,items
a.pdf,"$5,175.00",15175,true,"[{""what"":""Nuts"",""price"":2}]"
b.pdf,$9.50,0.5,false,`;
    expect((await read("labels.csv", content, { schema: undefined })).values).toEqual([
      { due: "$5,175.00", total: 15175, paid: true, items: [{ what: "Nuts", price: 2 }] },
      { due: "$9.50", total: 0.5, paid: false, items: [] },
    ]);
  });

  it("takes a value that looks the same on each of a document's rows for one value", async () => {
    const content = "file,who,total,what\na.pdf,Ash Ltd,12.5,Nuts\na.pdf,Ash\u00a0Ltd,１２.５,Bolts";
    expect(await read("labels.csv", content, { schema: undefined })).toMatchObject({
      values: [{ who: "Ash Ltd", total: 12.5, line_items: [{ what: "Nuts" }, { what: "Bolts" }] }],
      problems: [],
    });
  });
});

describe("an export", () => {
  const words = fc.constantFrom("00123", "=1+1", "'=x", "-5", "a;b", 'say "no", twice', "two\nlines", "请求书", "[x]");
  const number = fc.constantFrom(0, 1.234, -27.8, 1234567.89);
  const label = fc.record(
    {
      number: fc.option(words),
      date: fc.constantFrom(null, "2024-03-04"),
      total: fc.option(number),
      tags: fc.array(words, { maxLength: 3 }),
      items: fc.array(fc.record({ what: words, price: fc.option(number) }), { maxLength: 3 }),
    },
    { requiredKeys: [] },
  );
  const exported = (format, shape, schema, values) =>
    writeSheets({
      format,
      sheets: [{ name: "Labels", rows: toRows({ schema, shape, documents: [{ name: "in/a.pdf", values }] }) }],
    });

  it("imports again unchanged", () =>
    fc.assert(
      fc.asyncProperty(
        label,
        fc.constantFrom("csv", "csv", "xlsx"),
        fc.constantFrom("document", "line-item"),
        async (values, format, shape) => {
          expect((await read(`labels.${format}`, await exported(format, shape, invoices, values))).values).toEqual([
            values,
          ]);
        },
      ),
      { seed: 1 },
    ));

  it("of a packet imports again unchanged", async () => {
    const sections = [
      { class: "claim", pages: [1, 2, 3], fields: { who: "Ash" } },
      { class: "letter", pages: [4], fields: {} },
    ];
    const schema = inferSchema([{ sections }]);
    expect(
      (await read("labels.csv", await exported("csv", "document", schema, { sections }), { schema })).values,
    ).toEqual([{ sections }]);
  });

  it("keeps text that looks like a formula as text", async () => {
    expect(Buffer.from(await exported("csv", "document", invoices, { number: "=1+1" })).toString()).toContain(
      `"'=1+1"`,
    );
  });
});

it.each([
  ["labels.jsonl", '{"document": "a.pdf", "values": {"number": "1"}}\r\n\r\n'],
  ["labels.jsonl", '[\n{"filename": "a.pdf", "number": "1"}\n]'],
  ["labels.json", '[{"filename": "a.pdf", "number": "1"}]'],
  ["labels.json", '{"a.pdf": {"number": "1"}}'],
])("reads %s: %s", async (name, content) => {
  expect((await read(name, content)).records).toMatchObject([{ document: "a.pdf", values: { number: "1" } }]);
});
