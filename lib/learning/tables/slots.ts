import { sumBy, uniq } from "es-toolkit";
import { boxAround, overlapX, widthOf } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import { layerOf, type Query } from "@/lib/learning/ranker/query";
import { type Ranker, rank } from "@/lib/learning/ranker/rank";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { describeLooks } from "./cell-looks";
import { opensCell } from "./cells";
import { bucket, COUNTS, feature, hashOf, oncePerIndex, symbolsOf } from "./features";
import { SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { wordsOver } from "./headings";

/** One of the texts that the layout alone cuts a line into. */
type Slot = Box & { tokens: Token[] };
export type RankedSlot = Slot & { chance: number };

/** How many rows on either side of a row have a say in which of its slots holds a column. */
const NEIGHBOURS = 12;

function slotsOn(grid: Grid, line: GridLine): Slot[] {
  const runs: Token[][] = [];
  for (const token of line.tokens) {
    if (opensCell(grid, token)) runs.push([]);
    runs[runs.length - 1].push(token);
  }
  return runs
    .filter((tokens) => tokens.some(({ index }) => grid.sorts[index] < SORT.decimal))
    .map((tokens) => ({ ...boxAround(tokens), tokens }));
}

function describeSlot(grid: Grid, { tokens }: Slot, features: number[]): void {
  const held = tokens.flatMap(({ term: { core, shape, symbol, isWord }, index }) => {
    const length = Math.min(core.length, 6);
    const form = hashOf("shape", shape, length);
    const spelling = isWord ? [feature("word", symbol), feature("initial", form, core.charCodeAt(0))] : [];
    return [feature("sort", grid.sorts[index]), feature("shape", shape, length), ...spelling];
  });
  features.push(...uniq(held), feature("tokens", bucket(tokens.length, COUNTS)));
  describeLooks(grid, tokens, features);
}

/** Which slot of a line holds a column, by what each holds and is headed. Where it stands plays no part. */
export const slotQuery = oncePerIndex((grid: Grid, line: GridLine): Query & { slots: Slot[] } => {
  const slots = slotsOn(grid, line);
  const [none, size] = [slots.length, slots.length + 1];
  const contents = layerOf(size, (at, features) =>
    at === none ? features.push(feature("blank")) : describeSlot(grid, slots[at], features),
  );
  const headings = layerOf(size, (at, features) => {
    const words = (slots[at]?.tokens ?? []).flatMap((token) => wordsOver(line.heading, token));
    features.push(...symbolsOf(words).map((symbol) => feature("heading", symbol)));
  });
  return { size, none, slots, layers: [contents, headings] };
});

/** From 0 to 1: how surely two slots of different rows are in one column. */
function sameColumn(a: Slot, b: Slot): number {
  const [narrow, wide] = [Math.min(widthOf(a), widthOf(b)), Math.max(widthOf(a), widthOf(b))];
  return overlapX(a, b) > narrow / 2 ? Math.min(1, (2 * narrow) / wide) : 0;
}

/** For each row, each slot's chance of holding a column. One text says little, so it is the mean down the table. */
export function rankSlots(grid: Grid, lines: GridLine[], ranker: Ranker): RankedSlot[][] {
  const rows = lines.map((line) => {
    const query = slotQuery(grid, line);
    return rank(ranker, query).flatMap(({ option, chance }) =>
      option === query.none ? [] : { ...query.slots[option], chance },
    );
  });
  return rows.map((slots, row) => {
    const near = rows.slice(Math.max(0, row - NEIGHBOURS), row + NEIGHBOURS + 1);
    const others = near.flat();
    return slots.map((slot) => ({
      ...slot,
      chance: sumBy(others, (other) => other.chance * sameColumn(slot, other)) / near.length,
    }));
  });
}
