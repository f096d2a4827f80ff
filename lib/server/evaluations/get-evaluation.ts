import { groupBy, sortBy } from "es-toolkit";
import { sectionsOf } from "@/lib/schema/sections";
import { tally } from "@/lib/scoring/tally";
import { operation } from "@/lib/server/operation";
import type { JsonObject, Scalar } from "@/lib/values/json";
import { evaluationInput, type ScoredPrediction, scoredPredictions, storedEvaluation } from "./stored-evaluation";

const DOCUMENTS_LISTED = 200;
const PACKETS_DRAWN = 40;

/** How often each class was taken for each class. Null is "none of these", or no answer. */
function confusionOf(scored: ScoredPrediction[]) {
  const pairs = groupBy(
    scored.flatMap(({ cells }) => cells),
    ({ expected, actual }) => JSON.stringify([expected, actual]),
  );
  const nameOf = (value: Scalar) => (value === null ? null : String(value));
  return Object.values(pairs).map((cells) => ({
    expected: nameOf(cells[0].expected),
    actual: nameOf(cells[0].actual),
    count: cells.length,
  }));
}

/** The packets with the most wrong sections, as labelled and as predicted. */
function packetsOf(scored: ScoredPrediction[]) {
  const packets = scored.map(({ documentId, name, pages, truth, values, cells }) => {
    const own = cells.filter(({ field }) => field === "sections");
    const right = new Set(own.filter(({ outcome }) => outcome === "right").map(({ actualAt }) => actualAt));
    const drawn = (json: JsonObject) =>
      sectionsOf(json).map((section, index) => ({
        class: section.class,
        pages: section.pages,
        isRight: right.has(`/sections/${index}`),
      }));
    return { documentId, name, pages, expected: drawn(truth), actual: drawn(values), rank: right.size - own.length };
  });
  return sortBy(packets, ["rank", "name"]).slice(0, PACKETS_DRAWN);
}

/** An evaluation's figures by field, by segment, and for its least accurate documents. */
export const getEvaluation = operation({
  input: evaluationInput,
  needs: "view",
  async run(input) {
    const evaluation = await storedEvaluation(input);
    const scored = await scoredPredictions(evaluation);
    const documents = scored
      .filter(({ cells }) => cells.length > 0)
      .map(({ documentId, name, cells }) => ({ documentId, name, ...tally(cells) }));
    const { task } = evaluation.schema;
    return {
      summary: evaluation.summary,
      documentCount: documents.length,
      documents: sortBy(documents, ["accuracy", "name"]).slice(0, DOCUMENTS_LISTED),
      confusion: task === "classification" ? confusionOf(scored) : null,
      packets: task === "splitting" || task === "packet" ? packetsOf(scored) : null,
    };
  },
});
