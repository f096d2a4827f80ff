import { sortBy } from "es-toolkit";
import { tally } from "@/lib/scoring/tally";
import { operation } from "@/lib/server/operation";
import { evaluationInput, scoredPredictions, storedEvaluation } from "./stored-evaluation";

const DOCUMENTS_LISTED = 200;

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
    return {
      task: evaluation.schema.task,
      summary: evaluation.summary,
      documentCount: documents.length,
      documents: sortBy(documents, ["accuracy", "name"]).slice(0, DOCUMENTS_LISTED),
      deletedDocuments: evaluation.snapshot.deletedDocuments,
    };
  },
});
