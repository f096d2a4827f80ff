import { countBy, maxBy, range } from "es-toolkit";
import type { PageLayout } from "@/lib/documents/region";

type Numbered = Pick<PageLayout, "number" | "regions">;

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

const BY_NUMBER = /\b(?:pages?|slides?|pp?\.) ?(\d{1,4}\b(?:(?: ?[,–-] ?| and | to )\d{1,4}\b){0,20})/gi;
const BY_PLACE = new RegExp(`\\b(${ORDINALS.join("|")}|last) (?:page|slide)\\b`, "gi");

/** How far the pages' places in the file run ahead of the numbers printed on them. */
function numberingOffset(pages: Numbered[]): number {
  const offsets = pages.flatMap(({ number, regions }) => {
    const margins = regions.filter(({ type }, at) => type === "margin" || at === 0 || at === regions.length - 1);
    const printed = margins.flatMap(({ text }) => text.split(" ").filter((word) => /^\d{1,4}$/.test(word)));
    return [...new Set(printed.map((word) => number - Number(word)))];
  });
  const [offset, count] = maxBy(Object.entries(countBy(offsets, String)), ([, times]) => times) ?? ["0", 0];
  return count >= Math.max(2, pages.length / 4) ? Number(offset) : 0;
}

/** The pages that a query names outright. "Page 3" may mean the third, or the one with a 3 printed on it. */
export function namedPages(query: string, pages: Numbered[]): number[] {
  const numbered = [...query.matchAll(BY_NUMBER)].flatMap(([, list]) =>
    list.split(/,| and /i).flatMap((run) => {
      const [first, last = first] = (run.match(/\d+/g) ?? []).map(Number);
      return range(first, last + 1);
    }),
  );
  const offset = numbered.length > 0 ? numberingOffset(pages) : 0;
  const placed = [...query.matchAll(BY_PLACE)].map(
    ([, place]) => ORDINALS.indexOf(place.toLowerCase()) + 1 || pages.length,
  );
  return [...numbered.flatMap((number) => [number + offset, number]), ...placed];
}

export const withoutPageNames = (query: string): string => query.replace(BY_NUMBER, " ").replace(BY_PLACE, " ");
