import type { PageLayout, RegionType } from "@/lib/documents/region";

const NAMES: [RegExp, RegionType][] = [
  [/\btables?\b/i, "table"],
  [/\b(?:figure|chart|graph|diagram|picture|photo|image)s?\b/i, "figure"],
];

/** Whether the query names a kind of region that the page has. A table seldom says in words that it is one. */
export const hasKindNamed = (query: string, { regions }: PageLayout): boolean =>
  NAMES.some(([name, kind]) => name.test(query) && regions.some(({ type }) => type === kind));
