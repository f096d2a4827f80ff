import type { UsualPages } from "@/lib/config/read-settings";
import { findPrinted } from "@/lib/learning/find-printed";
import type { Example } from "@/lib/learning/found";
import { isChoice, type Target } from "@/lib/schema/targets";
import { isBlank, type Scalar } from "@/lib/values/json";

/** The fewest pages first. */
const CHOICES = [
  { first: 1, last: 0 },
  { first: 1, last: 1 },
  { first: 2, last: 0 },
  { first: 2, last: 1 },
  { first: 3, last: 1 },
  { first: 3, last: 2 },
];
/** This many labelled documents must have pages beyond a choice, to show that those can be left out. */
const FEWEST_LONGER = 3;

export const isUsualPage = (usual: UsualPages, page: number, pageCount: number): boolean =>
  usual === "any" || page <= usual.first || page > pageCount - usual.last;

/**
 * The pages at each end of a document on which every printed label of a single value stands. Undefined for a list, a
 * table or a choice, to which any page may add something.
 */
export function learnUsualPages({ field }: Target, examples: Example[]): UsualPages | undefined {
  if (field.kind === "list" || isChoice(field)) return undefined;
  const located = examples
    .filter(({ pages, value }) => pages.length > 1 && !isBlank(value))
    .map(({ pages, value }) => ({
      pageCount: pages.length,
      printedOn: findPrinted(pages, value as Scalar).map(({ page }) => page - pages[0].number + 1),
    }))
    .filter(({ printedOn }) => printedOn.length > 0);
  const fewest = CHOICES.find((usual) =>
    located.every(({ pageCount, printedOn }) => printedOn.some((page) => isUsualPage(usual, page, pageCount))),
  );
  const longer = located.filter(({ pageCount }) => fewest && pageCount > fewest.first + fewest.last);
  return fewest && longer.length >= FEWEST_LONGER ? fewest : "any";
}
