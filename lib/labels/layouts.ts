import { hashBytes } from "@/lib/hash";
import { seededRandom } from "@/lib/random";

export type Fingerprint = {
  /** Equal for two files that hold the same words. Null when there are too few words to tell. */
  text: string | null;
  /** A MinHash of the first page's vocabulary. Documents of one template share their fixed text, and so much of this. */
  sketch: number[];
};

const SKETCH_SIZE = 96;
const FEWEST_WORDS = 20;
/** The share of their joint vocabulary that two first pages have in common when they are of one layout. */
const SAME_LAYOUT = 0.3;

/** From the words of each page. */
export function fingerprintOf(pages: string[][]): Fingerprint {
  const words = pages.flat();
  const vocabulary = new Set(
    pages[0]
      ?.join(" ")
      .toLowerCase()
      .match(/\p{L}{3,}/gu),
  );
  const sketch: number[] = vocabulary.size > 0 ? new Array(SKETCH_SIZE).fill(0xffff) : [];
  for (const word of vocabulary) {
    const random = seededRandom(Number.parseInt(hashBytes(word).slice(0, 8), 16));
    for (let index = 0; index < SKETCH_SIZE; index++) {
      sketch[index] = Math.min(sketch[index], Math.floor(random() * 0xffff));
    }
  }
  return { text: words.length < FEWEST_WORDS ? null : hashBytes(words.join(" ")), sketch };
}

/**
 * How alike two layouts are, from 0 to 1: the cosine of two sorted sets of hashes of their words. Documents, the
 * learner's precedents and the headings of tables are all compared by it.
 */
export function layoutSimilarity(a: number[], b: number[]): number {
  if (a.length === 0 || b.length === 0) return Number(a.length === b.length);
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = a[i] - b[j];
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / Math.sqrt(a.length * b.length);
}

/** Two sketches share a hash only if they have it in the same place. */
const asSet = (sketch: number[]) => sketch.map((hash, index) => index * 0x10000 + hash);

/** About the share of their joint vocabulary that two first pages have in common. */
export const sketchSimilarity = (a: number[], b: number[]): number => layoutSimilarity(asSet(a), asSet(b));

export const isOfLayout = (sketch: number[], first: number[]): boolean => sketchSimilarity(sketch, first) > SAME_LAYOUT;

/**
 * A layout number, from 1, for each sketch. Each joins the layout whose first member it is most like, or starts a new
 * one, so a number never depends on the sketches after it.
 */
export function groupLayouts(sketches: number[][]): number[] {
  const firsts: number[][] = [];
  return sketches.map(asSet).map((sketch) => {
    let best = { layout: 0, likeness: SAME_LAYOUT };
    for (const [index, first] of firsts.entries()) {
      const like = layoutSimilarity(sketch, first);
      if (like > best.likeness) best = { layout: index + 1, likeness: like };
    }
    return best.layout || firsts.push(sketch);
  });
}
