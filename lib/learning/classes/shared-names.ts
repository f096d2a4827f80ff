import { rarityOf } from "@/lib/documents/english-words";
import type { Page } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";
import { countsIn } from "./terms";

/** So many shared names say all that names can. */
const ENOUGH = 3;
const PAGES_BACK = 8;

/** Words with a capital that no dictionary has: people, firms and places. */
const namesOn = onceFor((page: Page) => {
  const words = page.lines.flat().flatMap(({ text }) => text.match(/\p{Lu}\p{L}{3,}/gu) ?? []);
  return new Set(words.map((word) => word.toLowerCase()).filter((word) => rarityOf(word) === undefined));
});

/** Names that stand in several labelled sections, and so tie no page to one of them. */
export function commonNames(sections: Page[][]): string[] {
  const counts = countsIn(sections.map((pages) => new Set(pages.flatMap((page) => [...namesOn(page)]))));
  return [...counts].flatMap(([name, count]) => (count > 1 ? [name] : []));
}

/** For each page, from 0 to 1: how far it names those whom the pages before it name. */
export function sharedNames(common: string[], pages: Page[]): number[] {
  const ignored = new Set(common);
  return pages.map((page, index) => {
    const earlier = pages.slice(Math.max(0, index - PAGES_BACK), index).map(namesOn);
    const shared = [...namesOn(page)].filter((name) => !ignored.has(name) && earlier.some((names) => names.has(name)));
    return Math.min(1, shared.length / ENOUGH);
  });
}
