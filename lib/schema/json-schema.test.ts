import { describe, expect, it } from "vitest";
import { checkLabel } from "./check-label";
import { fromJsonSchema } from "./from-json-schema";
import { inferSchema } from "./infer-schema";
import { schemaSchema, withoutRules } from "./schema";
import { targetsOf } from "./targets";
import { toJsonSchema } from "./to-json-schema";

const invoice = {
  $defs: { "A party": { type: "object", properties: { name: { type: "string", "x-compare": "tolerant" } } } },
  "x-compare": "value",
  properties: {
    buyer: { anyOf: [{ $ref: "#/$defs/A%20party" }, { type: "null" }], description: "Who pays" },
    issued: { type: ["string", "null"], format: "date" },
    total: { type: "number", "x-kind": "amount", "x-weight": 3, "x-id": "gross" },
    gross: { type: "integer", enum: [1, 2] },
    paid: { type: "boolean" },
    currency: { oneOf: [{ const: "EUR", description: "Euro" }, { const: "USD" }] },
    grid: { type: "array", items: { type: "array", items: { type: "string" } } },
  },
};
const roundTrip = (schema) => fromJsonSchema(JSON.parse(JSON.stringify(toJsonSchema(schema))));

describe("fromJsonSchema", () => {
  it("reads references, unions, enums, formats and rules", () => {
    const schema = fromJsonSchema(invoice);
    expect(schemaSchema.parse(schema)).toEqual(schema);
    expect(schema.compare).toEqual({ method: "value" });
    expect(schema.fields).toMatchObject([
      { kind: "group", description: "Who pays", fields: [{ id: "buyer.name", compare: { method: "tolerant" } }] },
      { kind: "date", format: "date" },
      { id: "gross", kind: "amount", type: "number", weight: 3 },
      { id: "gross#2", kind: "choice", type: "integer", choices: ["1", "2"] },
      { kind: "boolean" },
      { kind: "choice", choices: ["EUR", "USD"] },
      { kind: "list", item: { kind: "list", item: { id: "grid[][]", kind: "text" } } },
    ]);
    expect(schema.fields[5].description).toBeUndefined();
    expect(roundTrip(schema)).toEqual(schema);
    expect(JSON.stringify(withoutRules(schema))).not.toMatch(/compare|weight/);
  });

  it("keeps awkward names apart", () => {
    const label = JSON.parse('{"a.b": "x", "a": {"b": "y"}, "c/d e": "z", "__proto__": "p", "l": ["q"], "l[]": "r"}');
    const schema = inferSchema([label]);
    expect(targetsOf(schema).map(({ path }) => path)).toEqual(["a\\.b", "a.b", "c/d e", "__proto__", "l", "l\\[]"]);
    expect(roundTrip(schema)).toEqual(schema);
    expect(checkLabel(schema, label)).toEqual([]);
  });

  it.each([
    ["classification", { class: "memo" }],
    ["splitting", { sections: [{ class: "memo", pages: [1] }] }],
    ["packet", { sections: [{ class: "memo", pages: [1], fields: { to: "Ada" } }] }],
    ["extraction", { sections: [{ title: "Scope" }] }],
    ["extraction", { class: 3 }],
  ])("tells the %s task by its shape", (task, label) => {
    const schema = inferSchema([label]);
    expect(schema.task).toBe(task);
    expect(checkLabel(schema, label)).toEqual([]);
    for (const each of schema.classes) Object.assign(each, { id: "renamed", description: "A note" });
    expect(roundTrip(schema)).toEqual(schema);
  });

  it.each([
    [{ total: "12" }, "names no fields"],
    [{ properties: { a: { $ref: "#" } } }, "contains itself"],
    [{ properties: { a: { $ref: "#/properties/a" } } }, "refers to itself"],
    [{ properties: { a: { $ref: "other.json" } } }, "only references such as"],
    [{ properties: { a: { $ref: "#/$defs/gone" } } }, "which is missing"],
    [{ properties: { a: { type: "float" } } }, '"a" has the type "float"'],
    [{ properties: { a: { "x-compare": "close" } } }, "x-compare"],
  ])("refuses %j", (json, message) => {
    expect(() => fromJsonSchema(json)).toThrow(message);
  });

  it("refuses references that multiply", () => {
    const level = (n) => ({
      properties: Object.fromEntries([..."abcdefgh"].map((k) => [k, { $ref: `#/$defs/${n + 1}` }])),
    });
    const $defs = { ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [n, level(n)])), 9: {} };
    expect(() => fromJsonSchema({ $defs, ...level(0) })).toThrow("more than 5000 fields");
  });
});

describe("checkLabel", () => {
  it("names each value that does not fit", () => {
    const label = { buyer: { nmae: "x" }, total: "a lot", paid: "yes", currency: "GBP", grid: ["x"], issued: null };
    expect(checkLabel(fromJsonSchema(invoice), label)).toEqual([
      '"nmae" in "buyer" is not in the schema.',
      '"total" should be a number such as 1234.5, but is "a lot".',
      '"paid" should be true or false, but is "yes".',
      '"currency" should be one of EUR, USD, but is "GBP".',
      'Row 1 of "grid" should be a list, but is "x".',
    ]);
  });

  it("refuses pages counted from 0 or listed twice", () => {
    const sections = [[1], [1], [0]].map((pages) => ({ class: "memo", pages }));
    expect(checkLabel(inferSchema([{ sections }]), { sections })).toEqual([
      "Page 1 is listed twice.",
      '"pages" in section 3 should be a list of page numbers, counted from 1.',
    ]);
  });
});
