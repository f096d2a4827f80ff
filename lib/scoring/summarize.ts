import { accuracyInterval } from "./bootstrap";
import type { Cell, Estimate, ScoredDocument, Summary } from "./score";
import { addRows, shareRight, tally, weigh } from "./tally";

function estimate(cellsByDocument: Cell[][]): Estimate {
  const counted = tally(cellsByDocument.flat());
  const weights = cellsByDocument.map(weigh).filter(({ total }) => total > 0);
  return { ...counted, interval: accuracyInterval(weights, counted.accuracy, weights.length && counted.cells) };
}

/** One estimate for each name that `nameOf` gives to cells, in the order in which the names first appear. */
function estimateBy(documents: ScoredDocument[], nameOf: (cell: Cell, document: ScoredDocument) => string | null) {
  const groups = new Map<string, Map<ScoredDocument, Cell[]>>();
  for (const document of documents)
    for (const cell of document.cells) {
      const name = nameOf(cell, document);
      if (name === null) continue;
      const group = groups.get(name) ?? new Map<ScoredDocument, Cell[]>();
      const cells = group.get(document) ?? [];
      cells.push(cell);
      groups.set(name, group.set(document, cells));
    }
  return Object.fromEntries([...groups].map(([name, group]) => [name, estimate([...group.values()])]));
}

/** So that the same scores draw the same resamples, in whatever order they come. */
export const inIdOrder = (documents: ScoredDocument[]): ScoredDocument[] =>
  documents.toSorted((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)));

export const estimateOf = (documents: ScoredDocument[]): Estimate =>
  estimate(inIdOrder(documents).map(({ cells }) => cells));

export function summarize(given: ScoredDocument[]): Summary {
  const documents = inIdOrder(given);
  // A field's weight says how much it counts beside others; its own figures stand even at a weight of 0.
  const unweighted = documents.map((each) => ({ ...each, cells: each.cells.map((cell) => ({ ...cell, weight: 1 })) }));
  const splits = documents.flatMap(({ splitting }) => splitting ?? []);
  return {
    ...estimateOf(documents),
    rows: addRows(documents.map(({ rows }) => rows)),
    fields: estimateBy(unweighted, ({ field }) => field),
    segments: estimateBy(documents, (_, { segment }) => segment),
    documents: Object.fromEntries(documents.map(({ id, cells }) => [id, tally(cells)])),
    ...(splits.length > 0 && {
      splitting: {
        pages: shareRight(splits.map(({ pages }) => pages)),
        sections: shareRight(splits.map(({ sections }) => sections)),
        order: shareRight(splits.map(({ order }) => order)),
      },
    }),
  };
}
