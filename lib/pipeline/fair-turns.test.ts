import { setImmediate as settle } from "node:timers/promises";
import { expect, it } from "vitest";
import { fairTurns } from "./fair-turns";

/** A task is named by its owner's letter and a number. */
function setUp(limits, names) {
  const inTurn = fairTurns(limits);
  const ends = new Map();
  for (const name of names)
    inTurn(name[0], () => new Promise((end, fail) => ends.set(name, { end, fail }))).catch(() => {});
  return { ends, started: () => settle().then(() => [...ends.keys()]) };
}

it("starts another owner's first task in a spare place, and no more than there are", async () => {
  const { started } = setUp({ places: 2, spare: 1 }, ["a1", "a2", "a3", "b1", "b2", "c1"]);
  expect(await started()).toEqual(["a1", "a2", "b1"]);
});

it("gives the owners their turns in rotation, after a failure too", async () => {
  const { ends, started } = setUp({ places: 1, spare: 0 }, ["a1", "a2", "a3", "a4", "b1", "b2", "c1"]);
  for (let turn = 0; turn < 7; turn++) ends.get((await started())[turn])[turn % 2 ? "fail" : "end"]();
  expect(await started()).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
});
