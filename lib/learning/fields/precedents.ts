import { captionsOf } from "@/lib/learning/features/captions";
import { Clue, clue } from "@/lib/learning/features/clues";
import { wholeOf } from "@/lib/learning/features/context";
import { both } from "@/lib/learning/ranker/question";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember, type Sheet } from "@/lib/learning/spans/sheet";
import type { DayOrder } from "@/lib/values/dates";

/** Where a value stood, and how it began and ended. Numbers, so that hundreds of documents make a small file. */
type Place = [caption: number, above: number, edges: number, page: number, x: number, y: number];

/** What one labelled document did. Documents of one layout follow one custom, even where layouts disagree. */
export type Precedent = { layout: number[]; places: Place[]; dayOrder: DayOrder | null };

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
export const layoutOf = (sheet: Sheet): number[] =>
  remember(sheet, "layout", () => {
    const words = new Set<number>();
    for (const { term } of sheet.tokens) {
      if (term.isWord && term.folded.length > 2 && words.add(short(term.symbol)).size === LAYOUT_WORDS) break;
    }
    return [...words].sort((a, b) => a - b);
  });

function likenessOf(a: number[], b: number[]): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = a[i] - b[j];
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / (Math.sqrt(a.length * b.length) || 1);
}

function placeOf({ sheet, spans }: Candidates, option: number): Place {
  const [first, last] = [sheet.tokens[spans[option].first], sheet.tokens[spans[option].last]];
  const { left, skipped, above } = captionsOf(sheet, first.index);
  const next = last.index < last.phrase.last ? sheet.tokens[last.index + 1].term.lead.length + 1 : 0;
  const edges = both(next, first.index === first.phrase.first ? 0 : sheet.tokens[first.index - 1].term.symbol);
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
export function neighboursOf(precedents: Precedent[], sheet: Sheet): Neighbour[] {
  const layout = layoutOf(sheet);
  const akin = precedents
    .map((precedent) => ({ precedent, likeness: likenessOf(layout, precedent.layout) }))
    .filter(({ likeness }) => likeness >= AKIN)
    .sort((a, b) => b.likeness - a.likeness);
  return akin.filter(({ likeness }, rank) => rank < NEIGHBOURS && likeness > akin[0].likeness - BEHIND_THE_NEAREST);
}

const Follows = { blank: 0, caption: 1, above: 2, spot: 3, whole: 4 };

/** In hundredths of the page. */
const SAME_SPOT = { x: 3, y: 2 };

/** The ways in which one place follows another, a bit for each. */
function waysAlike(place: Place, other: Place): number {
  const [caption, above, edges, page, x, y] = place;
  const [otherCaption, otherAbove, otherEdges, otherPage, otherX, otherY] = other;
  const sameCaption = Number(caption !== 0 && caption === otherCaption);
  const sameAbove = Number(above !== 0 && above === otherAbove);
  const sameSpot = Number(
    page === otherPage && Math.abs(x - otherX) <= SAME_SPOT.x && Math.abs(y - otherY) <= SAME_SPOT.y,
  );
  const whole = Number(edges === otherEdges && sameCaption + sameAbove + sameSpot >= 2);
  return (
    (sameCaption << Follows.caption) |
    (sameAbove << Follows.above) |
    (sameSpot << Follows.spot) |
    (whole << Follows.whole)
  );
}

/** Says in which ways a candidate, or leaving the value blank, follows what the nearest labelled documents did. */
export function pushPrecedentFeatures(
  neighbours: Neighbour[],
  candidates: Candidates,
  option: number,
  features: number[],
): void {
  if (neighbours.length === 0) return;
  const votes = [0, 0, 0, 0, 0];
  const mine = option < candidates.spans.length ? placeOf(candidates, option) : null;
  for (const { precedent } of neighbours) {
    let ways = 0;
    if (mine) for (const place of precedent.places) ways |= waysAlike(place, mine);
    else if (precedent.places.length === 0) ways = 1 << Follows.blank;
    for (let way = 0; way < votes.length; way++) votes[way] += (ways >> way) & 1;
  }
  for (const [way, count] of votes.entries()) {
    if (count * 2 < neighbours.length) continue;
    features.push(clue(Clue.precedent, way));
    if (neighbours[0].likeness >= ALIKE) features.push(clue(Clue.closePrecedent, way));
  }
}
