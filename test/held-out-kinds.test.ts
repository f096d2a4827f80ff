import { mean, range } from "es-toolkit";
import { expect, it } from "vitest";
import { applyLearned, learnTarget } from "@/lib/learning/learn-target";
import { targetsOf } from "@/lib/schema/targets";
import { valueAt } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { generateDocument, generateProject } from "@/scripts/train-prior/generator/generate";

const keyOf = (value) => (typeof value === "string" ? foldText(value) : value);

/** Every single value of some projects whose kinds the prior was not trained on, each document in a layout of its own. */
function outcomes({ projects, labelled, scored }) {
  return range(projects).flatMap((number) => {
    const project = generateProject(number, { heldOut: true });
    const documents = range(labelled + scored).map((at) => generateDocument(project, at));
    const targets = targetsOf(project.schema).filter(({ field }) => field.kind !== "list");
    return targets.flatMap((target) => {
      const all = documents.map(({ pages, values }) => ({ pages, value: valueAt(values, target.names) }));
      const learned = learnTarget({ target, settings: {}, examples: all.slice(0, labelled) });
      return all.slice(labelled).map(({ pages, value }) => {
        const found = applyLearned(learned, pages);
        return { isRight: keyOf(found.value) === keyOf(value), confidence: found.details[""].confidence };
      });
    });
  });
}

// Each floor is two points under what was measured. Raise it when the learner gets better.
it.each([
  { labelled: 0, projects: 40, scored: 2, floor: 0.77 },
  { labelled: 5, projects: 12, scored: 5, floor: 0.8 },
])("reads kinds of document that it was not trained on, with $labelled labelled", ({ floor, ...size }) => {
  const all = outcomes(size);
  const accuracy = (some) => mean(some.map(({ isRight }) => Number(isRight)));
  expect(accuracy(all)).toBeGreaterThan(floor);
  expect(accuracy(all.filter(({ confidence }) => confidence > 0.8))).toBeGreaterThan(0.9);
});
