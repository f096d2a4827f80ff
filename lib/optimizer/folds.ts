import { countBy, groupBy, minBy, sortBy, uniq } from "es-toolkit";
import { seededRandom, shuffled } from "@/lib/random";
import { sectionsOf } from "@/lib/schema/sections";
import type { FoldedDocument, LabelledDocument } from "./measure";

const FOLDS = 5;

const classesIn = ({ truth }: LabelledDocument) => uniq(sectionsOf(truth).map((section) => String(section.class)));

/**
 * Deals documents into folds so that each class and segment is spread over them, and copies of one file share a fold.
 * A packet counts as its rarest class, which one fold could otherwise take all of.
 * The result runs fold by fold, so its first few documents are a fair sample of all.
 * The folds and the order of the result depend on content and seed alone, never on ids or the order given.
 */
export function assignFolds(documents: LabelledDocument[], seed: number): FoldedDocument[] {
  const byContent = documents.toSorted((a, b) => a.file.hash.localeCompare(b.file.hash));
  const copies = shuffled(Object.values(groupBy(byContent, ({ file }) => file.hash)), seededRandom(seed));
  const packetsWith = countBy(byContent.flatMap(classesIn), (name) => name);
  const classOf = (document: LabelledDocument) =>
    document.truth.class ?? minBy(classesIn(document).sort(), (name) => packetsWith[name]);
  const dealt = sortBy(copies, [([document]) => JSON.stringify([classOf(document), document.segment])]).flatMap(
    (group, index) => group.map((document) => ({ ...document, fold: index % FOLDS })),
  );
  return sortBy(dealt, ["fold"]);
}
