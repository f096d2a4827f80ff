import { expect, it } from "vitest";
import { fieldHypotheses } from "./field-hypotheses";

const target = { path: "x", names: ["x"], field: { id: "x", name: "x", kind: "text" } };

async function proposals(...wrong) {
  const right = Array.from({ length: 20 }, () => ({ expected: wrong[0][0] ?? "a", outcome: "right" }));
  const errors = wrong.map(([expected, actual, outcome = "wrong"]) => ({ expected, actual, outcome }));
  const hypotheses = await fieldHypotheses({ target, cells: [...right, ...errors], errors });
  return hypotheses.sort((a, b) => b.promise - a.promise).map(({ patch }) => patch.extract.fields.x.learner);
}

it.each([
  ["blanks", ["Alder", null, "missing"], { blanks: "rarely" }],
  ["invented values", [null, "Alder", "invented"], { blanks: "readily" }],
  ["swapped dates", ["2024-03-04", "2024-04-03"], { dayOrder: "day-first" }],
])("answers %s with the setting that fits", async (_, error, learner) => {
  expect((await proposals(error, error))[0]).toEqual(learner);
});

it("proposes nothing for a single error, which no edit could be shown to mend", async () => {
  expect(await proposals(["Alder", null, "missing"])).toEqual([]);
});
