import { expect, it } from "vitest";
import { chooseTogether } from "./choose-together";
import { describeRelations, learnRelations } from "./learn-relations";

const target = (name) => ({ path: name, names: [name], field: { id: name, name, kind: "text" } });
const answer = (value, confidence, y0 = 0) => ({
  value,
  evidence: { confidence, page: 1, box: { x0: 0, y0, x1: 1, y1: y0 + 0.01 }, by: "learned" },
});
const found = (best, ...runnersUp) => ({ value: best.value, details: { "": best.evidence }, runnersUp });

it("finds orders and sums in the labels, and nothing that is not there", () => {
  const amount = { id: "a", name: "amount", kind: "amount" };
  const item = { id: "r", name: "row", kind: "group", fields: [amount] };
  const rows = { path: "rows", names: ["rows"], field: { id: "rows", name: "rows", kind: "list", item } };
  const labels = Array.from({ length: 10 }, (_, i) => ({
    from: `2024-03-${10 + i}`,
    to: `2024-04-${28 - i}`,
    net: `${100 + i},00`,
    "sales tax": `${20 + i}.50`,
    total: `$${120 + 2 * i}.50`,
    rows: [{ amount: "60.00" }, { amount: `${40 + i}.00` }],
  }));
  const relations = learnRelations([
    { targets: [...["from", "to", "net", "sales tax", "total"].map(target), rows], labels },
  ]);
  expect(relations.rules.map(({ rule }) => rule)).toEqual([
    "from <= to",
    "net = sum(rows[].amount)",
    "total = net + {sales tax}",
    "total = {sales tax} + sum(rows[].amount)",
  ]);
  expect(describeRelations(relations)[0]).toBe("from <= to (held in 10 of 10 labelled documents).");
});

it("promotes the runner-up that makes a sum come out, and says why", () => {
  const [total, net] = chooseTogether({
    targets: ["total", "net", "tax"].map(target),
    found: [
      found(answer("50.00", 0.7), answer("12.00", 0.25)),
      found(answer("10.00", 0.9)),
      found(answer("2.00", 0.9)),
    ],
    rules: ["total = net + tax"],
    sharing: null,
  });
  expect(total.value).toBe("12.00");
  expect(total.details[""].reasons).toEqual(["It fits total = net + tax."]);
  expect(net.details[""].confidence).toBeGreaterThan(0.9);
});

it("doubts values that break a relation, and passes over one with a blank in it", () => {
  const targets = ["from", "to"].map(target);
  const choose = (...answers) =>
    chooseTogether({ targets, found: answers.map((each) => found(each)), rules: ["from <= to"], sharing: null });
  expect(choose(answer("2024-05-20", 0.96), answer("2024-04-20", 0.96))[0].details[""].confidence).toBeLessThan(0.85);
  expect(choose(answer("2024-05-20", 0.96), answer(null, 0.9))[0].details[""].confidence).toBe(0.96);
});

it("flags a total and its rows when they do not add up", () => {
  const item = { id: "r", name: "row", kind: "group", fields: [{ id: "a", name: "amount", kind: "amount" }] };
  const rows = { path: "rows", names: ["rows"], field: { id: "rows", name: "rows", kind: "list", item } };
  const choose = (total) =>
    chooseTogether({
      targets: [target("total"), rows],
      found: [found(answer(total, 0.99)), found(answer([{ amount: "4.00" }, { amount: "6.00" }], 0.99))],
      rules: ["total = sum(rows[].amount)"],
      sharing: null,
    }).map(({ details }) => details[""]);
  const flagged = { confidence: 0.5, flags: ["The values read do not keep total = sum(rows[].amount)."] };
  expect(choose("12.00")).toMatchObject([flagged, flagged]);
  expect(choose("10.00").map(({ confidence }) => confidence > 0.98)).toEqual([true, true]);
});

it("does not read two fields from the same words, unless their labels have shared words", () => {
  const job = {
    targets: ["invoice", "order"].map(target),
    found: [found(answer("A-1", 0.95, 0.1)), found(answer("A-1", 0.55, 0.1), answer("B-7", 0.4, 0.5))],
    rules: [],
  };
  expect(chooseTogether({ ...job, sharing: [] }).map(({ value }) => value)).toEqual(["A-1", "B-7"]);
  expect(chooseTogether({ ...job, sharing: [["invoice", "order"]] })[1].value).toBe("A-1");
});
