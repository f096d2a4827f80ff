import { writeXlsx } from "hucre";
import { expect, test } from "vitest";
import { previewLookupTable, readLookupTable } from "./read-lookup-table";

const csv = (text) => ({ name: "vendors.csv", bytes: Buffer.from(text) });
const read = async (file) => JSON.parse((await readLookupTable({ ...file, idColumn: "ID", textColumn: "Name" })).rows);
const ROWS = [
  ["007", "Acme, Inc", "Leeds"],
  ["8", "Birch", ""],
];

test.each([
  'ID,Name,City\n007,"Acme, Inc",Leeds\n8,Birch,\n',
  "\ufeffVendors\r\n\r\nid;name;City\r\n007;Acme, Inc;Leeds\r\n;;\r\n8;Birch\r\n;Total: 2;\r\n",
  "City\tName\tID\nLeeds\tAcme, Inc\t007\nCity\tName\tID\n\tBirch\t8",
])("a table is read as people save it: %j", async (text) => {
  expect(await read(csv(text))).toEqual(ROWS);
  expect((await previewLookupTable(csv(text))).columns).toHaveLength(3);
});

test("a workbook's table is found on any sheet, and a list of one column is a table", async () => {
  const sheets = [
    { name: "Notes", rows: [["Exported", "today"]] },
    { name: "Vendors", rows: [["ID", "Name", "City"], ...ROWS] },
  ];
  expect(await read({ name: "vendors.xlsx", bytes: await writeXlsx({ sheets }) })).toEqual(ROWS);
  expect(await previewLookupTable(csv("Order\nA1\nA2"))).toEqual({
    columns: [{ heading: "Order", example: "A1" }],
    rows: 2,
  });
});

test.each([
  ["", /no rows/],
  ["ID,Name", /no rows/],
  ["ID,Vendor\n1,Acme", /no column headed “Name”/],
  ["ID,Name,Name\n1,Acme,Birch", /Two columns/],
  ["ID,Name\n1,Acme, Inc\n2,Birch", /Row 2 has more cells/],
  ['ID,Name\n1,"Acme\n2,Birch', /quotation mark/],
  ["ID,Name\n1.23457E+11,Acme", /Row 2 has 1.23457E\+11/],
  [`ID,Name\n1,${"a".repeat(301)}`, /more than 300 characters/],
])("%j is refused with its cause", (text, cause) => expect(read(csv(text))).rejects.toThrow(cause));
