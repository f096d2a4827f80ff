import { expect, it } from "vitest";
import { fitText } from "@/lib/review/typed-text";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { fieldOfKind } from "@/test/field-kind";
import { percent } from "./percent";

const rate = fieldOfKind({ type: "number", "x-kind": "percent" });

it("goes through JSON Schema", () => {
  expect(rate.field).toMatchObject({ kind: "percent", type: "number" });
  expect(fromJsonSchema(toJsonSchema(rate.schema))).toEqual(rate.schema);
});

it.each([
  ["12.5 %", { value: 12.5 }],
  ["12,5%", { value: 12.5 }],
  ["-3 per cent", { value: -3 }],
  ["7", { value: 7 }],
  ["$12.50", { problem: "is not a percentage" }],
  ["%", { problem: "is not a number" }],
])("takes %s as it is typed", (typed, fitted) => expect(fitText(rate.field, typed)).toEqual(fitted));

it("is scored by value", () => {
  expect([rate.isRight("12.50 %", 12.5), rate.isRight(12.5, 0.125)]).toEqual([true, false]);
});

it("goes in and out of spreadsheets", async () => {
  expect(await rate.fromCsv("12.5%")).toBe(12.5);
  for (const format of ["csv", "xlsx"]) expect(await rate.throughSheet(format, 12.5)).toBe(12.5);
  expect(percent.readCell({ text: "7%", number: 0.0725 }, rate.field, {})).toEqual({ value: 7.25 });
});

const loan = (printed) => `Loan 4471\nPrincipal      9,000.00\nInterest       ${printed}\nLate fee       2%`;
const RATES = [4.5, 6, 7.25, 11];

it.each([
  ["12.5 %", 12.5],
  ["8,75%", 8.75],
  ["five percent (5%)", 5],
])("is learned, and found as %s", (printed, value) => {
  const examples = RATES.map((each) => [loan(`${each}%`), each]);
  expect(rate.extract(examples, loan(printed))).toBe(value);
});

it("keeps its sign where it is kept as on the page", () => {
  const examples = RATES.map((each) => [loan(`${each}%`), `${each}%`]);
  expect(fieldOfKind({ type: "string", "x-kind": "percent" }).extract(examples, loan("9.5%"))).toBe("9.5%");
});

it("is found in a table", () => {
  const table = (n) => `Item     Price    Rate\nBooks    40.00    ${n}%\nTools    85.50    ${n + 1}.5%`;
  const rows = (n) => [
    { item: "Books", price: 40, x: n },
    { item: "Tools", price: 85.5, x: n + 1.5 },
  ];
  expect(
    rate.extractRows(
      [3, 5, 7].map((n) => [table(n), rows(n)]),
      table(19),
    ),
  ).toEqual(rows(19));
});
