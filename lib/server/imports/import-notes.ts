import { formatCount } from "@/lib/format";
import type { Label } from "@/lib/labels/label";
import { progressOf } from "@/lib/labels/progress";
import { groupCopies, type Split, type SplitCandidate } from "@/lib/labels/split";
import type { Schema } from "@/lib/schema/schema";

export function describeSplit(before: SplitCandidate[], splits: Split[], byFolders: boolean): string[] {
  const placed = before.map((candidate, index) => ({ ...candidate, split: splits[index] }));
  const torn = groupCopies(placed).filter((copies) => copies.some(({ split }) => split !== copies[0].split));
  return [
    byFolders &&
      "The folders gave the split, so DocTune has not checked that the tuning set covers the layouts of the test set.",
    torn.length > 0 &&
      `${formatCount(torn.length, "document has", "documents have")} a copy on each side of the split, which flatters the test score.`,
  ].filter((note) => note !== false);
}

export function describeGaps(schema: Schema, labels: Label[]): string[] {
  const count = labels.filter((label) => progressOf(schema, label) === "started").length;
  if (count === 0) return [];
  return [
    `${formatCount(count, "document has", "documents have")} labels for only some fields. A field that is left out is unlabelled, and is not scored; null says that it is blank.`,
  ];
}
