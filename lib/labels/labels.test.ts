import { describe, expect, test } from "vitest";
import { describeChanges } from "@/lib/schema/describe-changes";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { inferSchema } from "@/lib/schema/infer-schema";
import { ORDER_SCHEMA } from "@/test/tiny-order";
import { applyChanges, changesBetween, conflictsWith, joinChanges } from "./changes";
import { describePlace } from "./describe";
import { labelFromValues } from "./from-values";
import { mergeImported } from "./merge-imported";
import { confirmedValues } from "./plain-values";
import { countConfirmed, progressOf } from "./progress";
import { documentChanges } from "./truth-changes";

const schema = fromJsonSchema(ORDER_SCHEMA);
const read = (values, of = schema, more = {}) =>
  labelFromValues(of, values, { state: "confirmed", origin: "import", ...more });
const order = {
  order_number: "00123",
  customer: null,
  date: "2024-05-01",
  paid: false,
  items: [{ product: "Bolts", quantity: 2, price: null }],
};

describe("plain values in and out", () => {
  test.each([
    [
      "nested lists",
      { "a/b": { "c~d": " 007\n" }, tags: ["x", "y"], rows: [{ inner: [{ n: 0 }], on: false }], none: [] },
    ],
    ["a class", { class: "receipt" }],
    [
      "cuts",
      {
        sections: [
          { class: "a", pages: [1, 2] },
          { class: null, pages: [3] },
        ],
      },
    ],
    [
      "a packet",
      {
        sections: [
          { class: "a", pages: [1], fields: { x: "1" } },
          { class: "a", pages: [2], fields: { x: "2" } },
        ],
      },
    ],
  ])("%s come back as they went in", (_, values) => {
    const own = inferSchema([values]);
    const { label, problems } = read(values, own);
    expect(problems).toEqual([]);
    expect(confirmedValues(own, label)).toEqual(values);
    expect(progressOf(own, label)).toBe("done");
  });

  test("blank, illegible, unclear, drafted and unlabelled all differ, and only blank is truth", () => {
    const { label } = read({ ...order, items: [] });
    delete label["/items"];
    label["/order_number"].state = "illegible";
    label["/date"].state = "drafted";
    expect(progressOf(schema, label)).toBe("started");
    label["/paid"].state = "unclear";
    expect(progressOf(schema, label)).toBe("unclear");
    expect(confirmedValues(schema, label)).toEqual({ customer: null });
  });

  test("a table counts only once it is confirmed whole, and then without its illegible cells", () => {
    const { label } = read({ items: order.items }, schema, { state: "drafted", origin: "draft" });
    expect(confirmedValues(schema, label)).toEqual({});
    label["/items"].state = "confirmed";
    label["/items/r1/items[].price"] = { state: "illegible", value: null, origin: "person" };
    label["/items/r1/items[].product"].origin = "person";
    expect(confirmedValues(schema, label)).toEqual({ items: [{ product: "Bolts", quantity: 2 }] });
    expect(countConfirmed(schema, label)).toEqual({ values: 2, acceptedDrafts: 1 });
  });

  test("renaming a field or a column keeps its labels, and is no change of value", () => {
    const { label } = read(order);
    const renamed = structuredClone(schema);
    renamed.fields[0].name = "reference";
    renamed.fields[4].item.fields[0].name = "article";
    expect(confirmedValues(renamed, label)).toMatchObject({ reference: "00123", items: [{ article: "Bolts" }] });
    expect(describePlace(renamed, "/items/r1/items[].product")).toBe("items › article");

    const truth = (of) => ({
      schema: of,
      documents: [{ documentId: "d", split: "eval", segment: null, truth: confirmedValues(of, label) }],
    });
    expect(documentChanges(truth(schema), truth(renamed))).toEqual([]);
    expect(describeChanges(schema, renamed)).toEqual([
      "“order_number” was renamed “reference”.",
      "“product” was renamed “article”.",
    ]);
  });

  test("names in other letter case and values in other notations are read", () => {
    const { label, problems } = read({ "Order Number": 123, PAID: "yes", items: [{ Price: "1.234,50 €" }] });
    expect(problems).toEqual([]);
    expect(confirmedValues(schema, label)).toEqual({ order_number: "123", paid: true, items: [{ price: 1234.5 }] });
  });

  test("what does not fit is named, and the rest stays", () => {
    const { label, problems } = read({
      customer: "A",
      colour: "red",
      paid: "perhaps",
      date: ["x"],
      order_number: 2 ** 60,
    });
    expect(confirmedValues(schema, label)).toEqual({ customer: "A" });
    expect(problems).toEqual([
      "“colour” is not in the schema.",
      '“paid” is "perhaps", which is neither yes nor no.',
      "“date” should be a single value.",
      expect.stringContaining("put it in quotes"),
    ]);
  });

  test("a table with a cell that does not fit is not taken for confirmed", () => {
    const { label, problems } = read({ items: [{ product: "Bolts", price: "1,234" }] });
    expect(problems).toEqual(['“items.price” is "1,234", which could mean 1234 or 1.234.']);
    expect(confirmedValues(schema, label)).toEqual({});
    expect(label["/items/r1/items[].price"].value).toBe("1,234");
  });

  test("cuts must name the document's own pages, once each", () => {
    const packet = inferSchema([{ sections: [{ class: "a", pages: [1] }] }]);
    for (const pages of [[0], [4], [1, 1]]) {
      expect(read({ sections: [{ class: "a", pages }] }, packet, { pages: 3 })).toMatchObject({
        label: {},
        problems: [expect.any(String)],
      });
    }
  });
});

describe("changes", () => {
  const [first, second, third] = ["A", "B", "C"].map((customer) => read({ customer }).label);

  test("joined changes lead from the first label to the last", () => {
    const joined = joinChanges(changesBetween(first, second), changesBetween(second, third));
    expect(joined).toEqual(changesBetween(first, third));
    expect(applyChanges(first, joined)).toEqual(third);
  });

  test("a change conflicts only with another value that its author had not seen", () => {
    const [change] = changesBetween(first, second);
    expect([first, second, third].map((label) => conflictsWith(label, change))).toEqual([false, false, true]);
  });

  test("an import replaces imported values, and never a person's", () => {
    const { label } = read(order);
    label["/order_number"] = { state: "confirmed", value: "corrected", origin: "person" };
    const merged = mergeImported(schema, label, read({ order_number: "00123", items: [] }).label);
    expect(merged.kept).toBe(1);
    expect(confirmedValues(schema, merged.label)).toEqual({ ...order, order_number: "corrected", items: [] });
  });

  test("an import replaces a draft, unless someone has confirmed it", () => {
    const { label } = read(order, schema, { state: "drafted", origin: "draft" });
    label["/order_number"].state = "confirmed";
    const merged = mergeImported(schema, label, read({ order_number: "other", items: [] }).label);
    expect([merged.kept, confirmedValues(schema, merged.label)]).toEqual([1, { order_number: "00123", items: [] }]);
  });
});
