import { sumBy } from "es-toolkit";
import type { PageLayout, RegionType } from "@/lib/documents/layout/region";

const ON_FORM = /\b(?:answer|format|round|return|output)\b/i;

/** A question without its examples, and without later sentences on how to write the answer. */
export function subjectOf(query: string): string {
  const [first, ...later] = query.replace(/\((?:for example|e\.g\.)[^()]*\)/gi, "").split(/(?<=\?)|(?<=\w\w\.) /);
  return [first, ...later.filter((sentence) => sentence.endsWith("?") || !ON_FORM.test(sentence))].join(" ");
}

const SOUGHT_IN: [asks: RegExp, types: RegionType[]][] = [
  [/\b(?:tables?|how much|ratio|percent(?:age)?|average|total|sum|amount|decimals?|millions?|billions?)\b/i, ["table"]],
  [
    /\b(?:fig(?:ure)?s?|charts?|graphs?|diagrams?|plot(?:s|ted)?|maps?|pictures?|photos?|images?)\b/i,
    ["figure", "caption"],
  ],
];

const ROWS_OF_FULL_TABLE = 20;

/** From 0 to 1: how far a page is of the kind where such an answer stands, as a sum does in a table. */
export function kindMatch(query: string, { regions }: PageLayout): number {
  const types = SOUGHT_IN.flatMap(([asks, own]) => (asks.test(query) ? own : []));
  const sought = regions.filter(({ type }) => types.includes(type));
  const weight = sumBy(sought, ({ cells }) => (cells ? cells.length / ROWS_OF_FULL_TABLE : 1));
  return Math.min(1, weight);
}
