import { expect, test } from "vitest";
import { followValues } from "@/lib/labels/follow-values";
import { schemaSchema } from "@/lib/schema/schema";
import { checkConfig } from "./config";
import { followFields } from "./follow-fields";

const field = (id: string, name = id, more = {}) => ({ id, name, kind: "text", ...more });
const table = (name: string, fields) =>
  field("items", name, { kind: "list", item: field("row", "item", { kind: "group", fields }) });
const packet = (name: string, fields) =>
  schemaSchema.parse({ task: "packet", classes: [{ id: "bill", name, fields }] });

const from = packet("bill", [field("total"), field("tax"), field("note"), table("items", [field("sum")])]);
const to = packet("invoice", [
  field("total", "grand total", { kind: "amount", type: "number" }),
  field("note", "tax", { kind: "list", item: field("line") }),
  table("lines", [field("sum", "amount")]),
]);

test("settings and formulas follow their fields, and go with those that were removed", () => {
  const config = checkConfig({
    schema: from,
    classify: { classes: { bill: { pattern: "Bill" } } },
    split: { whenChanges: "bill.total" },
    extract: {
      relations: { rules: ["bill.tax < bill.total"] },
      fields: {
        "bill.tax": { description: "The tax" },
        "bill.note": { call: "notes", encoding: { mask: "AB" } },
        "bill.items[].sum": { description: "A line's sum" },
      },
    },
    assess: { thresholds: { "bill.total": 0.5 } },
    finish: {
      fields: { "bill.total": { compute: "sum(bill.items[].sum)" } },
      checks: { adds: { rule: "bill.total >= max (bill.items[].sum)" }, taxed: { rule: "bill.tax > 0" } },
    },
  });
  const { classify, split, extract, assess, finish } = checkConfig(followFields(config, to));
  expect([classify.classes, split.whenChanges]).toEqual([{ invoice: { pattern: "Bill" } }, "invoice.grand total"]);
  expect(extract.relations.rules).toEqual([]);
  expect(extract.fields).toEqual({
    "invoice.tax": { call: "notes" },
    "invoice.lines[].amount": { description: "A line's sum" },
  });
  expect(assess.thresholds).toEqual({ "invoice.grand total": 0.5 });
  expect(finish).toEqual({
    fields: { "invoice.grand total": { compute: "sum(invoice.lines[].amount)" } },
    checks: { adds: { rule: "{invoice.grand total} >= max (invoice.lines[].amount)", tolerance: 0.01 } },
  });
});

test("a prediction's values and evidence follow them too", () => {
  const fields = { total: "$9,100.00", tax: "1", note: "Paid", items: [{ sum: "5" }] };
  const details = { "/sections/0/class": 1, "/sections/0/fields/tax": 2, "/sections/0/fields/items/0/sum": 3 };
  expect(
    followValues({ from, to }, { values: { sections: [{ class: "bill", pages: [1], fields }] }, details }),
  ).toEqual({
    values: {
      sections: [
        { class: "invoice", pages: [1], fields: { "grand total": 9100, tax: ["Paid"], lines: [{ amount: "5" }] } },
      ],
    },
    details: { "/sections/0/class": 1, "/sections/0/fields/lines/0/amount": 3 },
  });
});
