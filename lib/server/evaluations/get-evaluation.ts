import { groupBy, sortBy } from "es-toolkit";
import { sectionsOf } from "@/lib/schema/sections";
import { hasOneClass, hasSections } from "@/lib/schema/tasks";
import { shareRight } from "@/lib/scoring/tally";
import { operation } from "@/lib/server/operation";
import { evaluationInput, type StoredEvaluation, storedEvaluation } from "@/lib/server/store/evaluations";
import { fieldsOf, type Marked, markedDocuments } from "@/lib/server/store/marks";
import { scoreAgain } from "@/lib/server/store/score-again";
import type { Scalar } from "@/lib/values/json";

const DOCUMENTS_LISTED = 200;
const PACKETS_DRAWN = 40;

/** How often each class was taken for each class. Null is "none of these", or no answer. */
function confusionOf(documents: Marked[]) {
  const pairs = groupBy(
    documents.flatMap(({ pair }) => (pair ? [pair] : [])),
    (pair) => JSON.stringify(pair),
  );
  const nameOf = (value: Scalar) => (value === null ? null : String(value));
  return Object.values(pairs).map((alike) => ({
    expected: nameOf(alike[0][0]),
    actual: nameOf(alike[0][1]),
    count: alike.length,
  }));
}

/** The packets with the most wrong sections, as labelled and as predicted. */
async function packetsOf(evaluation: StoredEvaluation, documents: Marked[]) {
  const sections = fieldsOf(evaluation).indexOf("sections");
  const wrongIn = ({ misses }: Marked) => misses.filter(([field]) => field === sections).length;
  const worst = sortBy(documents, [(document) => -wrongIn(document)]).slice(0, PACKETS_DRAWN);
  const pagesOf = new Map(worst.map(({ documentId, pages }) => [documentId, pages]));
  return (await scoreAgain(evaluation, worst)).map(({ id, name, truth, values, cells }) => {
    const own = cells.filter(({ field }) => field === "sections");
    const right = new Set(own.filter(({ outcome }) => outcome === "right").map(({ actualAt }) => actualAt));
    const drawn = (json: string | null) =>
      sectionsOf(JSON.parse(json ?? "{}")).map((section, index) => ({
        class: section.class,
        pages: section.pages,
        isRight: right.has(`/sections/${index}`),
      }));
    return { documentId: id, name, pages: pagesOf.get(id) ?? 0, expected: drawn(truth), actual: drawn(values) };
  });
}

/** An evaluation's figures by field, by segment, and for its least accurate documents. */
export const getEvaluation = operation({
  input: evaluationInput,
  needs: "view",
  async run(input) {
    const evaluation = await storedEvaluation(input);
    const marked = await markedDocuments(evaluation);
    const documents = marked
      .filter(({ cells }) => cells > 0)
      .map((document) => {
        const { documentId, name, cells, misses, precision, recall } = document;
        const accuracy = shareRight([document]);
        return { documentId, name, cells, right: cells - misses.length, accuracy, precision, recall };
      });
    const { task } = evaluation.schema;
    return {
      summary: evaluation.summary,
      isTest: evaluation.measure === "test",
      documentCount: documents.length,
      documents: documents.sort((a, b) => a.accuracy - b.accuracy).slice(0, DOCUMENTS_LISTED),
      confusion: hasOneClass({ task }) ? confusionOf(marked) : null,
      packets: hasSections({ task }) ? await packetsOf(evaluation, marked) : null,
    };
  },
});
