import type { UsualPages } from "@/lib/config/read-settings";
import type { LearnedPart } from "@/lib/config/settings";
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

/** Everywhere that one document prints its label. `bottom` is a share of the page's height. */
type Located = { pageCount: number; places: { page: number; bottom: number }[] };

/** The pages at each end of a document on which every label stands. */
function usualPagesOf(located: Located[]): UsualPages {
  const fewest = CHOICES.find((usual) =>
    located.every(({ pageCount, places }) => places.some(({ page }) => isUsualPage(usual, page, pageCount))),
  );
  const longer = located.filter(({ pageCount }) => fewest && pageCount > fewest.first + fewest.last);
  return fewest && longer.length >= FEWEST_LONGER ? fewest : "any";
}

/** There are few, so that the fields of a config mostly share one reading. */
const DEPTHS = [0.3, 0.45, 0.6];
/** What is read below the lowest label, for layouts that put it lower still. */
const SPARE_DEPTH = 0.05;
const FEWEST_FOR_DEPTH = 10;

/** The top part of a page in which every label stands, if there is one. */
function usualDepthOf(located: Located[]): number | undefined {
  if (located.length < FEWEST_FOR_DEPTH) return undefined;
  return DEPTHS.find((depth) =>
    located.every(({ places }) => places.some(({ bottom }) => bottom + SPARE_DEPTH <= depth)),
  );
}

/** Where the labels of a single value are printed. Nothing for a list, a table or a choice, to which any page may add. */
export function learnUsualPlaces(
  { field }: Target,
  examples: Example[],
): Pick<LearnedPart, "usualPages" | "usualDepth"> {
  if (field.kind === "list" || isChoice(field)) return {};
  const located = examples
    .filter(({ value }) => !isBlank(value))
    .map(({ pages, value }) => ({
      pageCount: pages.length,
      places: findPrinted(pages, value as Scalar).map(({ page, box }) => ({
        page: page - pages[0].number + 1,
        bottom: box.y1,
      })),
    }))
    .filter(({ places }) => places.length > 0);
  return { usualPages: usualPagesOf(located), usualDepth: usualDepthOf(located) };
}
