import { setImmediate as settle } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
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

/** Two places that have each worked on two subjects: 0 on `a` and `c`, and 1 on `b` and `d`. */
async function withSubjects() {
  const inTurn = fairTurns({ places: 2, spare: 0, patience: 1000 });
  const placeFor = (subject, until?) =>
    inTurn(
      "owner",
      (place) =>
        settle()
          .then(() => until)
          .then(() => place),
      subject,
    );
  expect(await Promise.all([..."abcd"].map((subject) => placeFor(subject)))).toEqual([0, 1, 0, 1]);
  return placeFor;
}

it("sends a task to the place that has worked on its subject, though another is free sooner", async () => {
  const placeFor = await withSubjects();
  expect(await Promise.all([..."dbbca"].map((subject) => placeFor(subject)))).toEqual([1, 1, 1, 0, 0]);
});

it("gives tasks to another place once their own has kept it idle for long", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const placeFor = await withSubjects();
  placeFor("a", new Promise(() => {}));
  const others = [..."ca"].map((subject) => placeFor(subject));
  vi.advanceTimersByTime(1000);
  expect(await Promise.all(others)).toEqual([1, 1]);
});
