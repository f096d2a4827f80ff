import { expect, it } from "vitest";
import { finishSettingsSchema } from "@/lib/config/finish-settings";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";
import type { JsonObject } from "@/lib/values/json";
import { finish } from "./finish";

const [text, number] = [{ type: "string" }, { type: "number" }];
const items = {
  type: "array",
  items: { type: "object", properties: { count: number, price: number, amount: number } },
};
const properties = { code: text, issued: text, due: text, "sales tax": text, total: number, items };
const targets = targetsOf(fromJsonSchema({ type: "object", properties }));

const run = (settings: object, values: JsonObject) =>
  finish({ targets, fields: { values, details: {} }, settings: finishSettingsSchema.parse(settings) });
const flagged = ({ details }: ReturnType<typeof run>) =>
  Object.keys(details).filter((pointer) => details[pointer].flags);

it("computes blank cells row by row, and totals from them, without binary noise", () => {
  const fields = {
    "items[].amount": { compute: "items[].count * items[].price" },
    total: { compute: "sum(items[].amount) + {sales tax}" },
  };
  const rows = [{ count: 3, price: 0.1 }, { count: 1, price: 5, amount: 4 }, { price: 9 }];
  const { values, details } = run({ fields }, { items: rows as JsonObject[], "sales tax": "1.234,56 €" });
  expect(values).toMatchObject({ total: 1238.86, items: [{ amount: 0.3 }, { amount: 4 }, { amount: null }] });
  expect(details["/total"]).toMatchObject({ by: "rule", reasons: ["Computed as sum(items[].amount) + {sales tax}."] });
});

it.each([
  ["2 + 3 * -4", -10],
  ["(2 + 3) * 4 - 1 - 1", 18],
  ["round(1.005, 2)", 1.01],
  ["max(1, abs(0 - 7), count(items[].price))", 7],
  ["sum(items[].count * items[].price)", 16],
  ["1 / 0", 5],
])("works out %s", (compute, total) => {
  const values = {
    total: 5,
    items: [
      { count: 2, price: 3 },
      { count: 1, price: 10 },
    ],
  };
  expect(run({ fields: { total: { compute, overwrite: true } } }, values).values.total).toBe(total);
});

it.each([
  ['upper(left(code, 2)) & "/" & date(issued, "YY")', "AB/24"],
  ["date(addMonths(issued, 1))", "2024-02-29"],
  ["date(addWorkdays(issued, 3))", "2024-02-05"],
  ['date(addDuration(issued, "two years") - 1, "M/D/YY")', "1/30/26"],
  ['if(total > 100, "high", total > 10, "middle", "low")', "middle"],
  ['lookup(code, "x", "1", "AB 7", "say ""two""")', 'say "two"'],
  ['lookup(code, "x", "1")', null],
  ['first(due, "none") & count(items[].price)', "none0"],
  ['withoutWords("The Alder Co., Inc.", "the inc") & replaceWord(" West St", "st", "Street")', "Alder Co West Street"],
  ['keep(code, "letters", "_") & luhn("7992739871") & workdays(issued, issued + 6)', "ab_35"],
  ['due & "x"', null],
  ["date(total * 1000000000000)", null],
])("works out the text of %s", (compute, expected) => {
  const values = { code: "ab-7", issued: "31 January 2024", total: 50 };
  expect(run({ fields: { "sales tax": { compute } } }, values).values["sales tax"]).toBe(expected);
});

it.each([
  "left(code)",
  'printed("colour")',
  'printed("date") + printed("number")',
  "says(code)",
  '"open',
  "constructor(1)",
])("refuses %s", (compute) =>
  expect(finishSettingsSchema.safeParse({ fields: { code: { compute } } }).success).toBe(false),
);

it("rewrites values step by step, and takes the order of day and month from the other dates", () => {
  const fields = {
    code: { format: [{ replace: "^no\\. (\\w+)", with: "n-$1" }, { case: "upper" }] },
    issued: { format: [{ date: "YYYY-MM-DD" }] },
    "sales tax": { format: [{ ifBlank: 0 }, { number: "$1,234.50" }] },
  };
  const { values } = run({ fields }, { code: "no. a7", issued: "03/04/2024", due: "23/04/2024" });
  expect(values).toMatchObject({ code: "N-A7", issued: "2024-04-03", "sales tax": "$0.00" });
  expect(run({ fields }, { issued: "03/04/2024" }).values.issued).toBe("03/04/2024");
});

it("flags the values of a failed check and changes none", () => {
  const checks = {
    rows: { rule: "items[].amount = items[].count * items[].price" },
    order: { rule: "due >= issued" },
    lacking: { rule: "total = sum(items[].amount)" },
  };
  const values = {
    issued: "2024-05-01",
    due: "30 April 2024",
    items: [
      { count: 3, price: 3.33, amount: 10 },
      { count: 2, price: 2, amount: 5 },
    ],
  };
  const finished = run({ checks }, values);
  expect(finished.values).toMatchObject(values);
  expect(flagged(finished)).toEqual(["/items/1/amount", "/items/1/count", "/items/1/price", "/due", "/issued"]);
});

it("checks patterns in linear time, and required values", () => {
  const fields = { code: { matches: "(a+)+" }, total: { required: true } };
  expect(flagged(run({ fields }, { code: `${"a".repeat(5000)}!` }))).toEqual(["/code", "/total"]);
});
