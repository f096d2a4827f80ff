import { mapValues } from "es-toolkit";
import { expect, test } from "vitest";
import { DEFAULT_RULE, FIRST_RULE } from "@/lib/config/review-settings";
import { schemaSchema } from "@/lib/schema/schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { automationUnder, reviewMarksOf } from "./automation";
import { doubtsOf, withReview } from "./doubts";

const text = (id: string, name = id) => ({ id, name, kind: "text" });
const lines = {
  id: "l",
  name: "lines",
  kind: "list",
  item: { ...text("line"), kind: "group", fields: [text("what")] },
};
const schema = schemaSchema.parse({ task: "extraction", fields: [text("n", "no./ref"), lines] });
const sure = (confidence: number, more = {}) => ({ confidence, page: null, box: null, by: "learned", ...more });

const outputWith = (details = {}) => ({
  failure: null,
  values: { "no./ref": "A7", lines: [{ what: "nails" }, { what: "gluc" }] },
  details: {
    "/no.~1ref": sure(0.99),
    "/lines": sure(0.99),
    "/lines/0/what": sure(0.99),
    "/lines/1/what": sure(0.4),
    ...details,
  },
});
const reviewed = (details: object, rule = DEFAULT_RULE) =>
  mapValues(withReview(schema, outputWith(details), rule), ({ review }) => review);

test("only the doubtful row of a table goes to review", () => {
  expect(doubtsOf(schema, outputWith(), DEFAULT_RULE)).toEqual([
    { place: "/l", pointer: "/lines", reasons: ["Check row 2."], rows: [1] },
  ]);
  expect(reviewed({})).toEqual({ "/no.~1ref": false, "/lines": false, "/lines/0/what": false, "/lines/1/what": true });
});

test("a sure value that goes to review for its field's record says so", () => {
  const reasonsAt = (confidence: number) =>
    doubtsOf(schema, outputWith({ "/no.~1ref": sure(confidence, { risk: 1 }) }), DEFAULT_RULE)[0].reasons;
  expect(reasonsAt(0.7)).toEqual(["Confidence is 70.0%."]);
  expect(reasonsAt(0.995)).toEqual([expect.stringMatching(/^Confidence is 99.5%, but the labels do not yet show/)]);
});

test("a table that may lack a row keeps its sure rows, and one that fails a check does not", () => {
  expect(reviewed({ "/lines": sure(0.6) })).toMatchObject({ "/lines": true, "/lines/0/what": false });
  expect(reviewed({ "/lines": sure(0.5, { flags: ["It does not add up."] }) })["/lines/0/what"]).toBe(true);
});

test.each([
  ["a flagged value, at any threshold", sure(1, { flags: ["Too short."] }), { ...FIRST_RULE, threshold: 0 }, true],
  ["a model's answer that was never measured", sure(0.9, { by: "model" }), DEFAULT_RULE, true],
  ["the same under a threshold of 90%", sure(0.9, { by: "model" }), FIRST_RULE, false],
  ["a guess from names that was never measured", sure(0.999, { by: "names" }), DEFAULT_RULE, true],
  ["a value that its field's threshold lets pass", sure(0.95, { risk: 0.02 }), DEFAULT_RULE, false],
  ["the same under a tighter bound", sure(0.95, { risk: 0.02 }), { maxError: 0.015 }, true],
])("review of %s", (_, evidence, rule, review) => {
  expect(reviewed({ "/no.~1ref": evidence }, rule)["/no.~1ref"]).toBe(review);
});

test("a missed row is an unseen error only if the table passed, and another format only if that was chosen", () => {
  const truth = { "no./ref": "a7", lines: [{ what: "nails" }, { what: "glue" }, { what: "tape" }] };
  function counted(rules: object, details = {}) {
    const [scoring, output] = [{ ...schema, ...rules }, outputWith(details)];
    const { cells } = scoreDocument({ schema: scoring, truth, values: output.values });
    return automationUnder(DEFAULT_RULE, [{ cells: cells.length, review: reviewMarksOf(scoring, output, cells) }]);
  }
  const passed = { "/lines/1/what": sure(0.99) };
  expect(counted({}, passed)).toMatchObject({ untouched: 1, untouchedWrong: 1 });
  expect(counted({}, { "/lines": sure(0.6) })).toMatchObject({ automated: 2, wrong: 0, untouched: 0 });
  expect(counted({ compare: { method: "exact" } }, { "/lines": sure(0.6) })).toMatchObject({ automated: 2, wrong: 1 });
});
