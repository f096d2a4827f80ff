import { range } from "es-toolkit";
import { expect, it } from "vitest";
import { findTable } from "@/lib/learning/tables/find-table";
import { learnTable } from "@/lib/learning/tables/learn-table";
import { scoreDocument } from "@/lib/scoring/score-document";
import { tally } from "@/lib/scoring/tally";
import { generateTable } from "@/scripts/train-prior/tables/generate-table";

/** Every cell of some tables whose sorts the priors were not trained on, each document in a layout of its own. */
function scoredCells({ projects, labelled, scored }) {
  return range(projects).flatMap((number) => {
    const documents = range(labelled + scored).map((document) => generateTable(number, { heldOut: true, document }));
    const [{ field }] = documents;
    const examples = documents.slice(0, labelled).map(({ pages, rows }) => ({ pages, value: rows }));
    const model = learnTable({ field, settings: {}, examples });
    return documents.slice(labelled).flatMap(({ pages, rows }) => {
      const values = { [field.name]: findTable(model, pages).value };
      return scoreDocument({ schema: { task: "extraction", fields: [field] }, truth: { [field.name]: rows }, values })
        .cells;
    });
  });
}

// Each floor is two or three points under what was measured. Raise it when the learner gets better.
it.each([
  { labelled: 0, projects: 50, scored: 1, floor: 0.65 },
  { labelled: 5, projects: 10, scored: 4, floor: 0.68 },
])("reads sorts of table that it was not trained on, with $labelled labelled", ({ floor, ...size }) => {
  expect(tally(scoredCells(size)).accuracy).toBeGreaterThan(floor);
});
