import { groupBy, sortBy } from "es-toolkit";
import { seededRandom, shuffled } from "@/lib/random";
import type { FoldedDocument, LabelledDocument } from "./measure";

const FOLDS = 5;

/**
 * Deals documents into folds so that each class and segment is spread over them, and copies of one file share a fold.
 * The result runs fold by fold, so its first few documents are a fair sample of all.
 * The folds and the order of the result depend on content and seed alone, never on ids or the order given.
 */
export function assignFolds(documents: LabelledDocument[], seed: number): FoldedDocument[] {
  const byContent = documents.toSorted((a, b) => a.file.hash.localeCompare(b.file.hash));
  const copies = shuffled(Object.values(groupBy(byContent, ({ file }) => file.hash)), seededRandom(seed));
  const dealt = sortBy(copies, [([{ truth, segment }]) => JSON.stringify([truth.class, segment])]).flatMap(
    (group, index) => group.map((document) => ({ ...document, fold: index % FOLDS })),
  );
  return sortBy(dealt, ["fold"]);
}
