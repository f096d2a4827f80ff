import { z } from "zod";
import { layoutSimilarity } from "@/lib/labels/layouts";
import { captionsOf } from "@/lib/learning/features/captions";
import { wholeOf } from "@/lib/learning/features/context";
import { both } from "@/lib/learning/ranker/query";
import { fieldFeature } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { DAY_ORDERS } from "@/lib/values/dates";

/**
 * Where a value stood, and how it began and ended: hashes of its caption, of the words above it and of its edges, then its
 * page, x and y. Numbers, so that hundreds of documents make a small file.
 */
const placeSchema = z.array(z.int()).length(6);
type Place = z.infer<typeof placeSchema>;

/** What one labelled document did. Documents of one layout follow one custom, even where layouts disagree. */
export const precedentSchema = z.strictObject({
  layout: z.array(z.int()),
  places: z.array(placeSchema),
  dayOrder: z.enum(DAY_ORDERS).nullable(),
});
export type Precedent = z.infer<typeof precedentSchema>;

export type Neighbour = { precedent: Precedent; likeness: number };

const LAYOUT_WORDS = 70;
const MOST_PLACES = 4;
const NEIGHBOURS = 3;
/** The share of their first words that two documents have in common when they are akin, and when of one layout. */
const AKIN = 0.35;
const ALIKE = 0.55;
const BEHIND_THE_NEAREST = 0.15;

const short = (hash: number) => hash >>> 14;

/** A document's first distinct words, sorted. */
export const layoutOf = (doc: TokenizedDoc): number[] =>
  remember(doc, "layout", () => {
    const words = new Set<number>();
    for (const { term } of doc.tokens) {
      if (term.isWord && term.folded.length > 2 && words.add(short(term.symbol)).size === LAYOUT_WORDS) break;
    }
    return [...words].sort((a, b) => a - b);
  });

function placeOf({ doc, spans }: Candidates, option: number): Place {
  const [first, last] = [doc.tokens[spans[option].first], doc.tokens[spans[option].last]];
  const { left, skipped, above } = captionsOf(doc, first.index);
  const next = last.index < last.phrase.last ? doc.tokens[last.index + 1].term.lead.length + 1 : 0;
  const edges = both(next, first.index === first.phrase.first ? 0 : doc.tokens[first.index - 1].term.symbol);
  return [
    left.length > 0 ? short(both(wholeOf(left), skipped)) : 0,
    above.length > 0 ? short(wholeOf(above)) : 0,
    short(edges),
    Math.min(first.phrase.line.pageIndex, 2),
    Math.round(first.x0 * 100),
    Math.round(first.y0 * 100),
  ];
}

export const placesOf = (candidates: Candidates, answers: number[][]): Place[] =>
  answers
    .flatMap((options) => options.slice(0, MOST_PLACES).map((option) => placeOf(candidates, option)))
    .slice(0, 3 * MOST_PLACES);

/** The labelled documents most like this one, nearest first. */
export function neighboursOf(precedents: Precedent[], doc: TokenizedDoc): Neighbour[] {
  const layout = layoutOf(doc);
  const akin = precedents
    .map((precedent) => ({ precedent, likeness: layoutSimilarity(layout, precedent.layout) }))
    .filter(({ likeness }) => likeness >= AKIN)
    .sort((a, b) => b.likeness - a.likeness);
  return akin.filter(({ likeness }, rank) => rank < NEIGHBOURS && likeness > akin[0].likeness - BEHIND_THE_NEAREST);
}

const WAYS = ["blank", "caption", "above", "spot", "whole"] as const;
type Ways = Partial<Record<(typeof WAYS)[number], boolean>>;

/** In hundredths of the page. */
const SAME_SPOT = { x: 3, y: 2 };

/** The ways in which one place follows another. */
function waysAlike(place: Place, other: Place): Ways {
  const [left, over, edges, page, x, y] = place;
  const [otherLeft, otherOver, otherEdges, otherPage, otherX, otherY] = other;
  const caption = left !== 0 && left === otherLeft;
  const above = over !== 0 && over === otherOver;
  const spot = page === otherPage && Math.abs(x - otherX) <= SAME_SPOT.x && Math.abs(y - otherY) <= SAME_SPOT.y;
  return { caption, above, spot, whole: edges === otherEdges && Number(caption) + Number(above) + Number(spot) >= 2 };
}

/** Says in which ways a candidate, or leaving the value blank, follows what the nearest labelled documents did. */
export function pushPrecedentFeatures(
  neighbours: Neighbour[],
  candidates: Candidates,
  option: number,
  features: number[],
): void {
  if (neighbours.length === 0) return;
  const mine = option < candidates.spans.length ? placeOf(candidates, option) : null;
  const followed = neighbours.map(({ precedent: { places } }): Ways[] =>
    mine ? places.map((place) => waysAlike(place, mine)) : [{ blank: places.length === 0 }],
  );
  for (const way of WAYS) {
    if (followed.filter((places) => places.some((ways) => ways[way])).length * 2 < neighbours.length) continue;
    features.push(fieldFeature(`precedent.${way}`));
    if (neighbours[0].likeness >= ALIKE) features.push(fieldFeature(`closePrecedent.${way}`));
  }
}
