import { countBy, range } from "es-toolkit";
import { expect, test } from "vitest";
import { fingerprintOf, groupLayouts } from "./layouts";
import { assignSplits } from "./split";

const documents = (count, more = () => ({})) =>
  range(count).map((index) => ({
    hash: `h${index}`,
    text: null,
    truth: { n: index },
    kind: "one",
    split: null,
    ...more(index),
  }));
const sizes = (splits) => countBy(splits, (split) => split);

test.each([
  [39, { eval: 39 }],
  [40, { eval: 25, test: 15 }],
  [200, { eval: 100, test: 100 }],
])("%i labelled documents are split %o", (count, expected) => {
  expect(sizes(assignSplits(documents(count), 1))).toEqual(expected);
});

test("the split follows the seed, and not the order of the files", () => {
  const all = documents(60);
  expect(assignSplits(all.toReversed(), 1).toReversed()).toEqual(assignSplits(all, 1));
  expect(assignSplits(all, 2)).not.toEqual(assignSplits(all, 1));
});

test("none of under 40 labelled documents is held out, however many others there are", () => {
  const splits = assignSplits(
    documents(130, (index) => index >= 30 && { truth: {} }),
    1,
  );
  expect(sizes(splits.slice(0, 30))).toEqual({ eval: 30 });
  expect(sizes(splits)).toEqual({ eval: 65, test: 65 });
});

test("every layout with two documents is on both sides", () => {
  const all = documents(60, (index) => index < 20 && { kind: `rare ${index >> 1}` });
  for (const seed of range(10)) {
    const splits = assignSplits(all, seed);
    for (const pair of range(10)) expect(splits.slice(2 * pair, 2 * pair + 2).sort()).toEqual(["eval", "test"]);
  }
});

test("copies stay together: by bytes, by words or by values", () => {
  const same = [
    (pair) => ({ hash: `same${pair}` }),
    (pair) => ({ text: `t${pair}` }),
    (pair) => ({ truth: { a: pair, b: 1, c: 2, d: 3 } }),
  ];
  const splits = assignSplits(
    documents(60, (index) => same[(index >> 1) % 3](index >> 1)),
    1,
  );
  for (const pair of range(30)) expect(splits[2 * pair]).toBe(splits[2 * pair + 1]);
  expect(sizes(splits)).toEqual({ eval: 30, test: 30 });
});

test("a second batch moves nothing, and a copy joins its original", () => {
  const splits = assignSplits(
    documents(50, (index) => (index < 30 ? { split: "eval" } : index === 30 && { hash: "h0" })),
    1,
  );
  expect(sizes(splits.slice(0, 31))).toEqual({ eval: 31 });
  expect(sizes(splits.slice(31))).toEqual({ test: 19 });
});

test("pages that share their fixed text are one layout", () => {
  const words = (start, count) =>
    range(count).map((index) => start + String.fromCharCode(97 + (index % 26), 97 + Math.floor(index / 26)));
  const page = (template, own) => fingerprintOf([[...words(template, 60), ...words(own, 20)]]).sketch;
  expect(groupLayouts([page("inv", "a"), page("nda", "b"), page("inv", "c"), [], page("nda", "d")])).toEqual([
    1, 2, 1, 3, 2,
  ]);
});
