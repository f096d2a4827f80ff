import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { type ConfigPatch, fieldPatch, patchConfig } from "@/lib/config/patch";
import { briefSchema } from "@/lib/optimizer/brief";
import { measurePredictions } from "@/lib/optimizer/measure";
import { isSettled } from "@/lib/optimizer/race";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { editGuard } from "./edits";
import { judge } from "./judge";
import { heldBack, signOfOverfitting } from "./overfitting";

const file = { hash: "", path: "" };

describe("before an edit is measured", () => {
  const text = { type: "string" };
  const schema = fromJsonSchema({
    type: "object",
    properties: { vendor: text, number: text, total: text, currency: { enum: ["Dollars", "Euros"] } },
  });
  const documents = [
    { vendor: "Harbor Tools Ltd", number: "INV-20931", total: "12.50", currency: "Dollars" },
    { vendor: "Total", number: "7", total: "1,834.00", currency: "Euros" },
    { vendor: "株式会社山田", number: "1_year", total: "3", currency: "Euros" },
  ].map((truth, index) => ({ id: String(index), segment: null, file, truth }));
  const refusal = (patch: ConfigPatch, brief = {}, start = startingConfig(schema)) =>
    editGuard({ brief: briefSchema.parse(brief), start, documents })(patchConfig(start, patch));
  const format = (...steps: object[]) => ({ finish: { fields: { vendor: { format: steps } } } });

  test.each([
    ["a description", fieldPatch("vendor", { description: "Such as harbor tools, LTD." })],
    ["a pattern", fieldPatch("number", { pattern: "(INV\\s*-\\s*20931)" })],
    ["a map's value", format({ map: { "Harbour Tools": "Harbor Tools Ltd" } })],
    ["a map's key", format({ map: { "1,834.00": null } })],
    ["a default", format({ ifBlank: "HarborToolsLtd" })],
    ["a script without spaces", fieldPatch("vendor", { description: "例えば株式会社山田です" })],
  ])("a labelled value in %s is refused", (_, patch) => {
    expect(refusal(patch)).toContain("a labelled value");
  });

  test("plain words, short numbers, the schema's choices and what the brief says are no paste", () => {
    const description = "The total, as in 7 or 12.50, in Dollars.";
    expect(refusal(fieldPatch("total", { description }))).toBeUndefined();
    const ours = fieldPatch("vendor", { description: "Never Harbor Tools Ltd." });
    expect(refusal(ours, { notes: "We are Harbor Tools Ltd." })).toBeUndefined();
  });

  test("a plain quantity may stand in a rule, though a label has it too", () => {
    expect(refusal(format({ replace: "^(1\\s+year)s", with: "$1" }))).toBeUndefined();
  });

  test("a third of a set is held back, copies together, and none of a small one", () => {
    const some = range(15).map((n) => ({
      id: String(n),
      segment: null,
      truth: {},
      file: { ...file, hash: `h${n + 10}` },
    }));
    expect([...heldBack([{ ...some[14], id: "copy" }, ...some])]).toEqual(["copy", "10", "11", "12", "13", "14"]);
    expect(heldBack(some.slice(0, 11)).size).toBe(0);
  });

  test("prompts may grow only so far", () => {
    const patch = fieldPatch("vendor", { description: "The seller. ".repeat(20) });
    expect(refusal(patch, { promptGrowth: 300 })).toBeUndefined();
    expect(refusal(patch, { promptGrowth: 100 })).toContain("shorten");
  });

  test("only the allowed models and the open parts of a config can be used", () => {
    const asks = { extract: { method: "model", model: { name: "small" } } };
    expect(refusal(asks)).toContain("does not allow the model small");
    expect(refusal(asks, { models: ["small"], editable: ["models"] })).toBeUndefined();
    expect(refusal(asks, { models: ["small"], editable: ["prompts"] })).toContain("does not allow changes");
    expect(refusal(fieldPatch("total", { description: "Sum" }), { editable: ["prompts"] })).toBeUndefined();
    expect(refusal({ read: { zoom: 2 } }, { editable: ["prompts"] })).toContain("read.zoom");
  });

  test.each(["model", "cascade", "verified", "agentic"])("with models locked, no edit goes to or from %s", (method) => {
    const locked = { models: ["small"], editable: ["reading", "learning", "prompts", "rules"] };
    const using = (method: string) =>
      patchConfig(startingConfig(schema), { extract: { method, model: { name: "small" } } });
    expect(refusal({ extract: { method } }, locked, using("learned"))).toContain("does not allow changes");
    expect(refusal(fieldPatch("total", { method }), locked, using("learned"))).toContain("does not allow changes");
    expect(refusal(fieldPatch("total", { method: "learned" }), locked, using(method))).toContain(
      "does not allow changes",
    );
    expect(refusal(fieldPatch("total", { method: "names" }), locked, using("learned"))).toBeUndefined();
  });

  test("an outside pipeline's settings can be turned, but it cannot be swapped or its bounds moved", () => {
    const outside = { pipeline: "ours", settings: { depth: { value: 1, max: 3 } } };
    const start = patchConfig(startingConfig(schema), { outside });
    expect(refusal({ outside: { settings: { depth: { value: 2 } } } }, {}, start)).toBeUndefined();
    expect(refusal({ outside: { settings: { depth: { max: 9 } } } }, {}, start)).toContain("only the value");
    expect(refusal({ outside })).toContain("only the value");
  });
});

describe("once an edit is measured", () => {
  const names = range(10).map((index) => `f${index}`);
  const schema = fromJsonSchema({
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  });
  const filled = (count: number) => Object.fromEntries(names.slice(0, count).map((name) => [name, "x"]));

  /** One document for each number, with so many of its ten values right. */
  function measured(right: Record<string, number[]>, cost: number | null = 0) {
    const all = Object.entries(right).flatMap(([segment, counts]) => counts.map((count) => ({ segment, count })));
    return measurePredictions({
      schema,
      documents: all.map(({ segment }, index) => ({ id: String(index), segment, file, truth: filled(10) })),
      predictions: all.map(({ count }) => ({
        values: filled(count),
        details: {},
        pages: 1,
        cost,
        milliseconds: 10,
        failure: null,
      })),
    });
  }
  const decided = (before: ReturnType<typeof measured>, after: typeof before, brief = {}) =>
    judge({ brief: briefSchema.parse(brief), before, after });

  test("a segment may not fall behind a rising average, nor by one document under its floor", () => {
    const before = measured({ a: [5, 5, 5, 5], b: [8, 8, 8] });
    expect(decided(before, measured({ a: [10, 10, 10, 10], b: [7, 7, 8] }))).toEqual({
      kept: false,
      verdict: expect.stringContaining("b falls from 80.0% to 73.3%"),
    });
    const slip = measured({ a: [10, 10, 10, 10], b: [7, 8, 8] });
    expect(decided(before, slip).kept).toBe(true);
    expect(decided(before, slip, { segmentFloors: { b: 0.8 } }).kept).toBe(false);
  });

  test("a ceiling comes before accuracy, and an unknown price is within none", () => {
    const brief = { costPerPage: 0.01 };
    const [free, dear, dearer] = [
      measured({ a: [5, 5] }),
      measured({ a: [9, 9] }, 0.02),
      measured({ a: [10, 10] }, 0.05),
    ];
    expect(decided(free, dear, brief).verdict).toContain("Over the ceiling");
    expect(decided(free, measured({ a: [9, 9] }, null), brief).verdict).toContain("unknown price");
    expect(decided(dear, free, brief).kept).toBe(true);
    expect(decided(dearer, dear, brief).verdict).toContain("Nearer the ceiling");
    expect(decided(free, dear, { secondsPerPage: 1 }).kept).toBe(true);
  });

  test.each([
    ["mends one value", [9, 9, 9, 9], [10, 9, 9, 9], "a single value"],
    ["mends only what its author read", [9, 9, 9, 9], [10, 10, 9, 9], "gains nothing in the 2 documents"],
    ["spoils what its author did not read", [7, 7, 9, 9], [10, 10, 8, 9], "does harm"],
    ["also mends what its author did not read", [9, 9, 9, 9], [10, 9, 10, 9], undefined],
    ["has nothing to mend there", [9, 9, 10, 10], [10, 10, 10, 10], undefined],
  ])("a rule that %s", (_, before, after, sign) => {
    const edit = { before: measured({ a: before }), after: measured({ a: after }), unread: new Set(["2", "3"]) };
    expect(signOfOverfitting(edit)).toEqual(sign && expect.stringContaining(sign));
  });

  test("a few documents settle only a clear loss, or a clear gain that leaves plenty of errors", () => {
    const settled = (before: number[], after: number[]) =>
      isSettled(briefSchema.parse({}), measured({ a: before }), measured({ a: after }));
    expect(settled([8, 8, 8, 8, 8], [7, 7, 8, 7, 7])).toBe(true);
    expect(settled([8, 8, 8, 8, 8], [6, 7, 8, 7, 8])).toBe(false);
    expect(settled([2, 2, 2, 2, 2], [3, 1, 2, 3, 2])).toBe(false);
    expect(settled([2, 2, 2, 2, 2], [4, 4, 4, 4, 4])).toBe(true);
    expect(settled([7, 7, 7, 7, 7], [9, 9, 9, 9, 9])).toBe(false);
    expect(settled([2, 2, 2, 2, 2], [2, 2, 2, 2, 2])).toBe(false);
  });
});
