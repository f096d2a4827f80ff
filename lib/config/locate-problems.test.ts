import { expect, test } from "vitest";
import { locateProblems } from "./locate-problems";

const SCHEMA = "schema: { task: extraction, fields: [{ id: total, name: total, kind: amount }] }\n";
const marked = (text: string) => locateProblems(text).map(({ from, to }) => text.slice(from, to));

test("a problem is marked at its setting, or at the nearest one that is there", () => {
  expect(marked(SCHEMA)).toEqual([]);
  expect(marked(`${SCHEMA}extract:\n  method: guess\n  colour: red\n`).sort()).toEqual(["colour", "method"]);
  expect(marked(`${SCHEMA}extract:\n  fields:\n    totl: {}\n`)).toEqual(["totl"]);
  expect(marked(`${SCHEMA}extract:\n  method: model\n`)).toEqual(["extract"]);
});

test("text that is not YAML, or not a config, gives a problem and no exception", () => {
  for (const text of ["a: [", "", "7", "a: *missing"]) expect(locateProblems(text)).not.toEqual([]);
});
