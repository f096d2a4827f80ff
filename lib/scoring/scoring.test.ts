import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { inferSchema } from "@/lib/schema/infer-schema";
import { bestPairs } from "./assign";
import { compareScores } from "./compare-scores";
import { scoreDocument } from "./score-document";
import { summarize } from "./summarize";
import { tally } from "./tally";

const score = (truth, values, schema = inferSchema([truth])) => scoreDocument({ schema, truth, values });
const outcomes = ({ cells }) => cells.map((cell) => `${cell.expectedAt} ${cell.actualAt} ${cell.outcome}`);
const seeded = { seed: 1, numRuns: 300 };

describe("scoreDocument", () => {
  const truth = { a: "x", b: null, c: "x", d: "$1,200.00", e: "x", f: null };
  const values = { a: "x", b: "y", c: "", d: "1200", e: "y" };

  it("gives each error its kind", () => {
    const { cells } = score(truth, values);
    expect(cells.map(({ outcome }) => outcome)).toEqual(["right", "invented", "missing", "format", "wrong", "right"]);
    expect(tally(cells)).toMatchObject({ accuracy: 2 / 6, precision: 1 / 4, recall: 1 / 4 });
  });

  it("counts a failed document as wrong in every cell", () => {
    expect(tally(score(truth, null).cells)).toMatchObject({ accuracy: 0, errors: { failed: 6 } });
  });

  it("grades a transcript by edit distance, whatever its spacing", () => {
    const schema = fromJsonSchema({ properties: { text: { "x-kind": "transcript" } } });
    const accuracyOf = (text) =>
      tally(score({ text: "Total due\n12.50 EUR." }, text === null ? null : { text }, schema).cells).accuracy;
    expect(["Total  due 12.50 EUR.", "Total due 12,50 EUR", "", null].map(accuracyOf)).toEqual([1, 0.9, 0, 0]);
  });

  it("scores each answer against its own question's, and never the question", () => {
    const schema = fromJsonSchema({
      properties: { asked: { items: { properties: { question: { "x-kind": "question" }, answer: {} } } } },
    });
    const asked = (...answers) => ({
      asked: answers.map((answer, index) => ({ question: `Number ${index}?`, answer })),
    });
    const { cells } = score(asked("yes", "no", null), asked("no", "yes", null), schema);
    expect(cells.map(({ outcome }) => outcome)).toEqual(["wrong", "wrong", "right"]);
  });

  it("leaves out unlabelled fields, and follows comparators and weights", () => {
    const schema = fromJsonSchema({
      "x-compare": "value",
      properties: {
        due: { "x-weight": 3 },
        buyer: { properties: { name: { "x-compare": { method: "fuzzy", threshold: 0.8 } }, city: {} } },
        code: { "x-compare": "exact" },
      },
    });
    const label = { due: "3/29/20", buyer: { name: "Quillon Ltd" }, code: "a1" };
    const { cells } = score(label, { due: "03/29/2020", buyer: { name: "Quilon Ltd", city: "x" }, code: "A1" }, schema);
    expect(cells.map(({ field }) => field)).toEqual(["due", "buyer.name", "code"]);
    expect(tally(cells).accuracy).toBe(4 / 5);
  });

  it("pairs rows, and lists within them, in any order", () => {
    const label = {
      rows: [
        { name: "a", tags: ["p", "q"] },
        { name: "b", tags: [] },
      ],
    };
    const result = score(label, { rows: [{ name: "c" }, { name: "b" }, { name: "a", tags: ["q"] }] });
    expect(outcomes(result)).toEqual([
      "/rows/0/name /rows/2/name right",
      "/rows/0/tags/0 null missing",
      "/rows/0/tags/1 /rows/2/tags/0 right",
      "/rows/1/name /rows/1/name right",
      "null /rows/0/name invented",
    ]);
    expect(result.rows).toEqual({ tp: 1, fd: 1, fa: 1, fn: 0 });
  });

  it("pairs rows that differ only in format", () => {
    const { cells } = score({ paid: ["$1.00", "$2.00"] }, { paid: ["2", "1"] });
    expect(cells.map(({ outcome }) => outcome)).toEqual(["format", "format"]);
  });

  it("scores a class", () => {
    expect(outcomes(score({ class: "memo" }, { class: null }))).toEqual(["/class /class missing"]);
  });

  it("scores a packet's sections, pages, order and fields", () => {
    const memo = (pages, to) => ({ class: "memo", pages, fields: { to } });
    const label = { sections: [memo([1, 2, 3], "Ada"), memo([4, 5], "Bo")] };
    const result = score(label, { sections: [memo([1], "Al"), memo([2, 3], "Ada"), memo([5, 4], "Bo")] });
    expect(result.cells.map((cell) => [cell.field, cell.expected, cell.actual, cell.outcome])).toEqual([
      ["sections", "memo, pages 1–3", "memo, pages 2–3", "wrong"],
      ["sections", "memo, pages 4–5", "memo, pages 5, 4", "wrong"],
      ["sections", null, "memo, page 1", "invented"],
      ["memo.to", "Ada", "Ada", "right"],
      ["memo.to", "Bo", "Bo", "right"],
    ]);
    expect(summarize([{ ...result, id: "a", segment: null }]).splitting).toEqual({
      pages: 1,
      sections: 1 / 3,
      order: 0,
    });
  });
});

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

describe("row pairing", () => {
  const cell = fc.constantFrom("p", "q", "r", null);
  const table = fc.array(fc.record({ a: cell, b: cell, c: cell, d: cell }), { maxLength: 5 });
  const schema = inferSchema([{ rows: [{ a: "", b: "", c: "", d: "" }] }]);
  const figures = (truth, rows) => {
    const result = score({ rows: truth }, { rows }, schema);
    return { right: tally(result.cells).right, cells: result.cells.length, rows: result.rows };
  };

  it("ignores the order of rows", () => {
    fc.assert(
      fc.property(table, table, (truth, rows) => {
        expect(figures(truth.toReversed(), [...rows.slice(2), ...rows.slice(0, 2)])).toEqual(figures(truth, rows));
      }),
      seeded,
    );
  });

  it("gets as many cells right as trying every pairing", () => {
    fc.assert(
      fc.property(table, table, (truth, rows) => {
        const padded = Array.from({ length: Math.max(truth.length, rows.length) }, (_, at) => rows[at] ?? {});
        const right = (order) =>
          truth.flatMap((row, at) => [..."abcd"].filter((k) => row[k] && row[k] === order[at][k]));
        expect(figures(truth, rows).right).toBe(Math.max(...orders(padded).map((order) => right(order).length)));
      }),
      seeded,
    );
  });

  it("finds the greatest gain for any gains", () => {
    const gain = (a, b) => (a * b + a + b) % 17;
    const six = fc.array(fc.nat(99), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(six, six, fc.nat(6), (all, right, count) => {
        const left = all.slice(0, count);
        const totals = orders(right).map((order) => left.reduce((sum, a, at) => sum + gain(a, order[at]), 0));
        expect(bestPairs(right, left, gain).reduce((sum, [a, b]) => sum + gain(a, b), 0)).toBe(Math.max(...totals));
      }),
      { ...seeded, numRuns: 100 },
    );
  });
});

/** Documents of two cells, the first `wrong` of which have one wrong. */
const documents = (count, wrong) =>
  Array.from({ length: count }, (_, at) => ({
    ...score({ a: "x", b: "x" }, { a: "x", b: at < wrong ? "y" : "x" }),
    id: `d${at}`,
    segment: at < wrong ? "hard" : "easy",
  }));

describe("summarize", () => {
  it("breaks accuracy down, the same in any order", () => {
    const summary = summarize(documents(20, 5));
    expect(summary).toMatchObject({
      accuracy: 0.875,
      cells: 40,
      fields: { a: { accuracy: 1 }, b: { accuracy: 0.75 } },
    });
    expect(summary).toMatchObject({ segments: { hard: { accuracy: 0.5 } }, documents: { d0: { right: 1 } } });
    expect(summary.interval[0]).toBeCloseTo(0.74, 1);
    expect(summary.interval[1]).toBeCloseTo(0.96, 1);
    expect(summarize(documents(20, 5).reverse())).toEqual(summary);
  });

  it("keeps some doubt about a perfect score, and all of it about none", () => {
    expect(summarize(documents(10, 0)).interval[0]).toBeCloseTo(0.84, 2);
    expect(summarize([])).toMatchObject({ accuracy: 0, cells: 0, interval: [0, 1] });
  });
});

describe("compareScores", () => {
  it("calls a broad gain real, and lists its cells", () => {
    const comparison = compareScores(documents(25, 12), documents(30, 2));
    expect(comparison).toMatchObject({ documents: 25, real: true, moreDocuments: 0, worse: [] });
    expect(comparison.difference).toBeCloseTo(0.2);
    expect(comparison.better).toHaveLength(10);
  });

  it("asks for more documents when few differ", () => {
    expect(compareScores(documents(2, 2), documents(2, 0))).toMatchObject({ real: false, moreDocuments: 4 });
    expect(compareScores(documents(25, 0), documents(25, 1)).moreDocuments).toBeGreaterThan(100);
    expect(compareScores(documents(9, 3), documents(9, 3))).toMatchObject({ moreDocuments: null, chanceBetter: 0.5 });
  });
});
