import { boxAround } from "@/lib/documents/geometry";
import type { Source } from "@/lib/documents/page";
import type { PageLayout, Region } from "@/lib/documents/region";

export type Passage = Source & { text: string };

/** How many places Find gives at most. */
export const MOST_FOUND = 500;

const PASSAGE_LETTERS = 300;

/** A page's regions in reading order, with short ones joined up. */
export function passagesOf({ number, regions }: PageLayout): Passage[] {
  const groups: Region[][] = [];
  let letters = Infinity;
  for (const region of regions.filter(({ text }) => text)) {
    if (letters >= PASSAGE_LETTERS) {
      groups.push([]);
      letters = 0;
    }
    groups[groups.length - 1].push(region);
    letters += region.text.length;
  }
  return groups.map((group) => ({
    page: number,
    box: boxAround(group.map((region) => region.box)),
    text: group.map((region) => region.text).join("\n"),
  }));
}
