import { expect, it } from "vitest";
import { guessByName } from "@/lib/learning/guess-by-name";
import { traceValue } from "@/lib/pipeline/trace";
import { fitText } from "@/lib/review/typed-text";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { fieldOfKind } from "@/test/field-kind";
import { pagesOf, targetOf } from "@/test/typed-pages";

const notice = fieldOfKind({ type: "string", format: "duration" });
const asOnPage = fieldOfKind({ type: "string", "x-kind": "duration" });

it.each([notice, asOnPage])("goes through JSON Schema", ({ field, schema }) => {
  expect(field.kind).toBe("duration");
  expect(fromJsonSchema(toJsonSchema(schema))).toEqual(schema);
});

it.each([
  ["thirty (30) days", "P30D"],
  ["2 years", "P2Y"],
  ["30 (thirty) calendar days", "P30D"],
  ["one hundred and eighty days", "P180D"],
  ["twenty-four months", "P24M"],
  ["90-day", "P90D"],
  ["1 year and 6 months", "P1Y6M"],
  ["1.5 years", "P18M"],
  ["2 weeks, 3 days", "P17D"],
  ["1h 30min", "PT1H30M"],
  ["14 Tage", "P14D"],
  ["p2w", "P2W"],
])("takes %s as %s", (typed, value) => expect(fitText(notice.field, typed)).toEqual({ value }));

it.each(["30", "thirty (60) days", "10 business days", "1.5 months", "30-60 days", "-3 days", "days", "P", "PT"])(
  "does not guess at %s",
  (typed) => expect(fitText(notice.field, typed)).toHaveProperty("problem"),
);

it.each([
  ["P1Y", "P12M", true],
  ["P14D", "two weeks", true],
  ["P1M", "P30D", false],
  ["P1M", "PT1M", false],
])("scores %s against %s as %s", (label, value, isRight) => expect(notice.isRight(label, value)).toBe(isRight));

it("goes in and out of spreadsheets", async () => {
  expect(await notice.fromCsv("thirty (30) days")).toBe("P30D");
  for (const format of ["csv", "xlsx"]) expect(await notice.throughSheet(format, "P1Y6M")).toBe("P1Y6M");
});

const lease = (printed) =>
  `This lease runs for 3 years from its date. Rent is due within 5 days.\nEither party may end it by giving ${printed} written notice.`;
const NOTICES = [
  ["sixty (60) days", "P60D"],
  ["2 months", "P2M"],
  ["four weeks", "P4W"],
  ["12 months", "P1Y"],
];

it("is learned, and found in words", () => {
  const examples = NOTICES.map(([printed, label]) => [lease(printed), label]);
  expect(notice.extract(examples, lease("thirty (30) days"))).toBe("P30D");
});

it("can be kept as on the page", () => {
  const examples = NOTICES.map(([printed]) => [lease(printed), printed]);
  expect(asOnPage.extract(examples, lease("thirty (30) days"))).toBe("thirty (30) days");
});

it("is found by its name, and traced to the page", () => {
  const pages = pagesOf("Delivery: 10 days\nWarranty: 2 years\nQuantity: 4 boxes");
  const target = targetOf("warranty", { kind: "duration", format: "duration" });
  expect(guessByName({ target, pages }).value).toBe("P2Y");
  expect(traceValue(pages, { target, value: "P2Y" }).sources[""]).toMatchObject({ page: 1 });
});

it("is found in a table", () => {
  const table = (n) => `Item      Price    Warranty\nPumps     40.00    ${n} years\nValves    85.50    ${n + 4} months`;
  const rows = (n) => [
    { item: "Pumps", price: 40, x: `P${n}Y` },
    { item: "Valves", price: 85.5, x: `P${n + 4}M` },
  ];
  expect(
    notice.extractRows(
      [2, 3, 4].map((n) => [table(n), rows(n)]),
      table(5),
    ),
  ).toEqual(rows(5));
});
