import fc from "fast-check";
import { expect, test } from "vitest";
import { type Field, schemaSchema } from "@/lib/schema/schema";
import { carryOver } from "./carry-over";
import { applyChanges } from "./changes";
import { labelFromValues } from "./from-values";
import { confirmedValues } from "./plain-values";
import { progressOf } from "./progress";
import { refitLabel } from "./refit";
import { refitEffects } from "./refit-effects";

const text = (id: string): Field => ({ id, name: id, kind: "text" });
const listOf = (item) => ({ kind: "list", item: { id: "item", name: "item", ...item } });
const KINDS = {
  text: { kind: "text" },
  amount: { kind: "amount", type: "number" },
  date: { kind: "date", format: "date" },
  choice: { kind: "choice", choices: ["a"] },
  list: listOf({ kind: "text" }),
  amounts: listOf({ kind: "amount", type: "number" }),
  table: listOf({ kind: "group", fields: [text("what"), text("sum")] }),
  sums: listOf({ kind: "group", fields: [text("what"), { ...text("sum"), kind: "amount", type: "number" }] }),
  group: { kind: "group", fields: [text("what")] },
  removed: undefined,
};
const as = (kind: keyof typeof KINDS) =>
  schemaSchema.parse({ task: "extraction", fields: KINDS[kind] ? [{ ...text("f"), ...KINDS[kind] }] : [] });
const labelOf = (schema, values) => labelFromValues(schema, values, { state: "confirmed", origin: "person" }).label;

test.each([
  ["text", "$9,100.00", "amount", { f: 9100 }, "rewritten"],
  ["text", "AB-12", "amount", {}, "reopened"],
  ["text", "Ash", "list", { f: ["Ash"] }, undefined],
  ["text", "$5", "amounts", { f: [5] }, "rewritten"],
  ["list", ["Ash"], "text", { f: "Ash" }, undefined],
  ["list", ["Ash", "Elm"], "text", {}, "reopened"],
  ["list", ["Ash"], "table", {}, "hidden"],
  ["table", [{ what: "Ash" }], "list", {}, "hidden"],
  ["table", [{ what: "Ash" }], "text", {}, "hidden"],
  ["text", "Ash", "removed", {}, "hidden"],
])("a %s of %j, made a %s, is %j", (from, f, to, truth, outcome) => {
  const before = { schema: as(from), label: labelOf(as(from), { f }) };
  const after = { schema: as(to), label: refitLabel(as(to), before.label, null).label };
  expect(confirmedValues(after.schema, after.label)).toEqual(truth);
  expect(refitEffects(before, after)[0]?.outcome).toBe(outcome);
  expect(progressOf(after.schema, after.label) === "done").toBe("f" in truth);
});

test("a label comes back whole, by way of any kinds", () => {
  const starts = [
    ["text", "00273443"],
    ["text", "$9,100.00"],
    ["text", "March 29, 2024"],
    ["text", null],
    ["list", ["007", "AB-12"]],
    ["list", []],
    ["table", [{ what: "Ash", sum: "$1.50" }, { sum: "n/a" }]],
  ];
  const kinds = fc.array(fc.constantFrom(...Object.keys(KINDS)), { maxLength: 5 });
  fc.assert(
    fc.property(fc.constantFrom(...starts), kinds, ([start, f], way) => {
      const label = labelOf(as(start), { f });
      const end = [...way, start].reduce((now, kind) => refitLabel(as(kind), now.label, now.refit), {
        label,
        refit: null,
      });
      expect(end).toEqual({ label, refit: null });
    }),
    { numRuns: 500 },
  );
});

test("changing back keeps what a person entered in between, and confirms nothing for them", () => {
  const rows = [{ sum: "$1.50" }, { sum: "n/a" }];
  const { label, refit } = refitLabel(as("sums"), labelOf(as("table"), { f: rows }), null);
  const edited = { ...label, "/f/r2/sum": { ...label["/f/r2/sum"], value: 7 } };
  expect(refitLabel(as("table"), edited, refit).label).toMatchObject({
    "/f": { state: "drafted" },
    "/f/r1/sum": { value: "$1.50" },
    "/f/r2/sum": { value: "7" },
  });
});

test.each([
  ["classification", { class: "memo" }],
  ["splitting", { sections: [{ class: "memo", pages: [1] }] }],
  ["packet", { sections: [{ class: "memo", pages: [1], fields: { to: "Ash" } }] }],
])("in %s, a removed class is not confirmed as any other, and returns with its labels", (task, values) => {
  const classes = ["letter", "memo"].map((id) => ({ id, name: id, fields: [text("to")] }));
  const [both, one] = [classes, classes.slice(0, 1)].map((some) => schemaSchema.parse({ task, classes: some }));
  const given = labelOf(both, values);
  const { label, refit } = refitLabel(one, given, null);
  expect([confirmedValues(one, label), progressOf(one, label)]).toEqual([{}, expect.not.stringMatching("done")]);
  expect(refitEffects({ schema: both, label: given }, { schema: one, label })).not.toEqual([]);
  expect(refitLabel(both, label, refit).label).toEqual(given);
});

test("a kept copy follows corrections in its own fields, until someone labels it otherwise", () => {
  const [first, second] = ["$5.00", "$6.00"].map((f) => labelOf(as("text"), { f }));
  const copy = applyChanges({}, carryOver(as("amount"), { before: {}, after: first }, {}));
  const edit = { before: first, after: second };
  expect(applyChanges(copy, carryOver(as("amount"), edit, copy))["/f"].value).toBe(6);
  expect(carryOver(as("amount"), edit, labelOf(as("amount"), { f: 9 }))).toEqual([]);
});
