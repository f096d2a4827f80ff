import { median, sumBy } from "es-toolkit";
import { z } from "zod";
import { heightOf } from "@/lib/documents/geometry";
import type { Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { onceFor } from "@/lib/learning/once-for";

/** What stands on some pages, each term with how much it counts. Terms that are not wording start with `#`. */
export type Terms = Map<string, number>;

/** The terms that mark a class, each with its weight, and how much of that weight one of its documents usually has. */
export const wordingSchema = z.strictObject({ terms: z.array(z.tuple([z.string(), z.number()])), usual: z.number() });
export type Wording = z.infer<typeof wordingSchema>;

export const weightFound = (wording: Wording["terms"], terms: Terms): number =>
  sumBy(wording, ([term, weight]) => (terms.has(term) ? weight : 0));

/** For each term, how many of these have it. */
export function countsIn(holders: (Terms | Set<string>)[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const holder of holders) for (const term of holder.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** Scripts written without spaces give one word a character. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]{2,}/gu;

export const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** The words, and each pair of neighbours. */
export const phrasesIn = (text: string): string[] =>
  wordsIn(text).flatMap((word, index, words) => (index > 0 ? [word, `${words[index - 1]} ${word}`] : [word]));

export const isWording = (term: string): boolean => !term.startsWith("#");

const TOP_LINES = 6;
const PART_LENGTH = 5;

function partsOf(word: string): string[] {
  return Array.from({ length: word.length - PART_LENGTH + 1 }, (_, at) => `#part ${word.slice(at, at + PART_LENGTH)}`);
}

/** The page as seen from too far to read: its shape, and where its text and figures lie. */
function appearanceOf(page: Page): string[] {
  const words = page.lines.flat();
  const shape = [`#shape ${Math.round(4 * Math.log2(page.height / page.width))}`, `#read ${page.readBy}`];
  if (words.length === 0) return shape;
  const figures = words.filter(({ text }) => /\d/.test(text)).length / words.length;
  return [
    ...shape,
    `#words ${Math.round(Math.log2(words.length))}`,
    `#figures ${Math.round(figures * 6)}`,
    `#type ${Math.round(2 * Math.log2((median(words.map(heightOf)) * page.height) / page.width))}`,
    ...page.lines.map(([first]) => `#start ${Math.floor(first.x0 * 8)} ${Math.floor(first.y0 * 8)}`),
  ];
}

const termsOfPage = onceFor((page: Page) => {
  const lines = page.lines.map(lineText);
  const top = lines.slice(0, TOP_LINES).flatMap(wordsIn);
  return [...new Set([...lines.flatMap(phrasesIn), ...top.map((word) => `#top ${word}`), ...appearanceOf(page)])];
});

/** Later pages say less of what a document is, and a long one must not drown its first page. */
export const MOST_PAGES = 4;

export function termsOf(pages: Page[], options: { laterPages: number; wordParts: boolean }): Terms {
  const terms: Terms = new Map();
  const written = pages.filter((page) => page.lines.length > 0);
  for (const [index, page] of (written.length > 0 ? written : pages).slice(0, MOST_PAGES).entries()) {
    const weight = index === 0 ? 1 : options.laterPages;
    const own = termsOfPage(page);
    const parts = options.wordParts ? own.filter((term) => /^\p{L}+$/u.test(term)).flatMap(partsOf) : [];
    for (const term of [...own, ...parts]) if (weight > 0 && !terms.has(term)) terms.set(term, weight);
  }
  return terms;
}

const EDGE_LINES = 8;
const MIDDLE_WEIGHT = 0.15;

/** A page's terms, with those at one edge of it counting most: that is where a document opens or closes. */
export function termsAtEdge(page: Page, edge: "top" | "bottom"): Terms {
  const lines = edge === "top" ? page.lines.slice(0, EDGE_LINES) : page.lines.slice(-EDGE_LINES);
  return new Map([
    ...termsOfPage(page).map((term) => [term, MIDDLE_WEIGHT] as const),
    ...lines.flatMap((line) => phrasesIn(lineText(line))).map((term) => [`#edge ${term}`, 1] as const),
  ]);
}
