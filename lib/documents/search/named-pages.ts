import { countBy, maxBy, range } from "es-toolkit";
import type { PageLayout } from "@/lib/documents/layout/region";

type Numbered = Pick<PageLayout, "number" | "regions">;

const NUMBERS =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const NUMBER = `(?:\\d{1,4}|${NUMBERS.join("|")})\\b`;
const BY_NUMBER = new RegExp(
  `\\b(?:pages?|slides?|pp?\\.) ?\\(?(${NUMBER}(?:(?: ?[,–-] ?| and | to )${NUMBER}){0,20})`,
  "g",
);
const BY_PLACE = new RegExp(
  `\\b(${ORDINALS.join("|")}|\\d{1,4}(?:st|nd|rd|th)|last|final) (?:(${NUMBER}) )?(?:cover )?(?:page|slide)`,
  "g",
);

const numberOf = (text: string) => Number.parseInt(text, 10) || NUMBERS.indexOf(text) + 1 || ORDINALS.indexOf(text) + 1;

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
  const text = query.toLowerCase();
  const numbered = [...text.matchAll(BY_NUMBER)].flatMap(([, list]) => {
    const numbers = (list.match(new RegExp(NUMBER, "g")) ?? []).map(numberOf);
    return numbers.length === 2 && /[–-]| to /.test(list) ? range(numbers[0], numbers[1] + 1) : numbers;
  });
  const offset = numbered.length > 0 ? numberingOffset(pages) : 0;
  const placed = [...text.matchAll(BY_PLACE)].flatMap(([, place, count]) =>
    range(count ? numberOf(count) : 1).map((step) => (numberOf(place) ? numberOf(place) + step : pages.length - step)),
  );
  const secondLast = /\b(?:second[ -](?:to[ -])?last|penultimate)\b/.test(text) ? [pages.length - 1] : [];
  const cover = /\b(?:the|front) cover\b|\b(?:cover|title|front) page\b/.test(text) ? [1] : [];
  return [...numbered.flatMap((number) => [number + offset, number]), ...placed, ...secondLast, ...cover];
}
