import { uniqBy } from "es-toolkit";
import { both, layerOf, type Query } from "@/lib/learning/ranker/query";
import type { TableFeature } from "@/lib/learning/registry/registry";
import type { Span } from "@/lib/learning/spans/span";
import { remember, type Token } from "@/lib/learning/spans/tokenized-doc";
import { ROLE, rolesOf } from "./arithmetic";
import { describeLooks } from "./cell-looks";
import {
  type CellCandidate,
  type CellKind,
  cellsAt,
  columnAt,
  edgesOf,
  opensCell,
  opensUnmarked,
  type RowPlace,
  runBelow,
} from "./cells";
import { bucket, COUNTS, feature, onceEach, oncePerIndex, symbolsOf, wrapFeature } from "./features";
import { lineOfToken, numberOf, SORT } from "./grid";
import type { Grid } from "./grid-types";
import { wordsOver } from "./headings";
import { standingOf } from "./nesting";
import { countOf, formOf } from "./row-features";
import { describeValue } from "./value-features";

/** The options after a row's cells: the value of the row before, and no value. */
export type CellQuery = Query & { cells: CellCandidate[]; carried: number; none: number };

const SHARES = [0, 0.3, 0.7];
const lastOf = <T>(items: T[]): T => items[items.length - 1];

/** The token beside this one on its line, and how wide the gap to it is: 0 glued, up to 5 at the line's end. */
function beside(grid: Grid, token: Token, step: 1 | -1) {
  const other: Token | undefined = grid.doc.tokens[token.index + step];
  if (other?.phrase.line !== token.phrase.line) return { gap: 5, sort: -1, symbol: 0 };
  const [left, right] = step > 0 ? [token, other] : [other, token];
  const width = (right.x0 - left.x1) / grid.slack;
  const gap = right.glued ? 0 : left.phrase === right.phrase ? 1 + Number(width > 1.2) : 3 + Number(width > 6);
  return { other, gap, sort: grid.sorts[other.index], symbol: other.term.symbol };
}

/** What holds of a cell's first token in any layout. */
const startFeatures = oncePerIndex((grid: Grid, token: Token) => {
  const { core, symbol, shape } = token.term;
  const edges = edgesOf(grid, token);
  const before = beside(grid, token, -1);
  return [
    feature("starts with", symbol),
    feature("start shape", shape, Math.min(core.length, 6)),
    feature("initial", both(shape, Math.min(core.length, 6)), token.term.hasDigit ? 0 : core.charCodeAt(0) || 0),
    feature("start sort", grid.sorts[token.index]),
    feature("gap before", before.gap),
    feature("sort before", before.sort, before.gap > 2),
    feature("left edge", bucket(edges.left, SHARES), edges.leftHeading !== undefined),
    feature("at heading", edges.leftHeading !== undefined, before.gap > 2),
    feature("repeated", bucket(edges.repeated, SHARES)),
  ];
});

const headingFeatures = oncePerIndex((grid: Grid, token: Token) => {
  const line = lineOfToken(grid, token);
  const { leftHeading } = edgesOf(grid, token);
  const before = beside(grid, token, -1).other;
  const isCaption = before?.term.isWord && (before.term.trail.includes(":") || grid.sorts[token.index] > SORT.word);
  const named = (name: TableFeature, words: Token[]) => symbolsOf(words).map((symbol) => feature(name, symbol));
  return [
    ...named("heading", wordsOver(line.heading, token)),
    ...named("starts under", leftHeading ? [leftHeading] : []),
    ...named("last heading", line.lastHeading === line.heading ? [] : wordsOver(line.lastHeading, token)),
    ...named("caption", isCaption ? [before] : []),
  ];
});

const layoutFeatures = oncePerIndex((grid: Grid, token: Token) => {
  const line = lineOfToken(grid, token);
  return [
    feature("word before", beside(grid, token, -1).symbol),
    feature("across", Math.floor(token.x0 * 8)),
    feature("layout and place", line.heading?.key, Math.round(token.x0 * 25)),
    feature("form and place", formOf(grid, line), Math.round(token.x0 * 25)),
    feature("whole heading", symbolsOf(wordsOver(line.heading, token)).reduce(both, 0)),
    feature("line begins", line.tokens[0].term.symbol),
  ];
});

const endFeatures = oncePerIndex((grid: Grid, token: Token) => {
  const after = beside(grid, token, 1);
  const edges = edgesOf(grid, token);
  const next = after.other && edgesOf(grid, after.other);
  const features = [
    feature("ends with", token.term.symbol),
    feature("end sort", grid.sorts[token.index]),
    feature("gap after", after.gap),
    feature("sort after", after.sort, after.gap > 2),
    feature("word after", after.symbol),
    feature("right edge", bucket(edges.right, SHARES), edges.rightHeading !== undefined),
  ];
  if (after.other && next && after.gap <= 2)
    features.push(
      feature("next edge", bucket(next.left, SHARES), next.leftHeading !== undefined),
      feature("next follows gaps", bucket(next.afterGap, SHARES)),
      feature("next opens column", columnAt(grid, after.other) > columnAt(grid, token)),
    );
  for (const symbol of symbolsOf(wordsOver(lineOfToken(grid, token).heading, token)))
    features.push(feature("end heading", symbol));
  return features;
});

/** Whether a token goes on from the word before it in a text that is the same on every row, and so shows no edge. */
const continuesRepeated = (grid: Grid, token: Token | undefined): boolean =>
  token !== undefined &&
  !opensCell(grid, token) &&
  [grid.doc.tokens[token.index - 1], token].every((each) => each.term.isWord && edgesOf(grid, each).repeated > 0.9);

function describeText(grid: Grid, { runs }: CellCandidate, place: RowPlace, features: number[]): void {
  const [run] = runs;
  let [gaps, columns, values] = [0, 0, 0];
  for (let at = 0; at < run.length; at++) {
    if (grid.sorts[run[at].index] >= SORT.decimal) values++;
    if (at === 0) continue;
    const { left, afterGap, leftHeading } = edgesOf(grid, run[at]);
    if (run[at].phrase !== run[at - 1].phrase) gaps++;
    else if (afterGap > 0.3 || (leftHeading && (left > 0.7 || leftHeading.index === leftHeading.phrase.first)))
      columns++;
  }
  features.push(
    feature("tokens", bucket(run.length, COUNTS)),
    feature("crosses gap", gaps),
    feature("whole cell", opensCell(grid, run[0]), opensCell(grid, grid.doc.tokens[lastOf(run).index + 1])),
    feature("crosses column", Math.min(columns, 2)),
    feature(
      "crosses unmarked",
      run.slice(1).some((token) => opensUnmarked(grid, token)),
    ),
    feature("holds value", values > 0),
    feature("spans columns", columnAt(grid, lastOf(run)) > columnAt(grid, run[0])),
    feature(
      "holds word",
      run.some(({ term }) => term.isWord),
    ),
    feature("lines", Math.min(runs.length, 3)),
  );
  describeLooks(grid, run, features);

  for (const { term } of run.slice(0, 6)) if (term.isWord) features.push(feature("has word", term.symbol));
  const [first, last] = [run[0], lastOf(run)];
  if (last.term.isWord && last.term.trail.includes(":")) features.push(feature("is caption"));
  for (const token of [first, grid.doc.tokens[last.index + 1]])
    if (continuesRepeated(grid, token)) features.push(feature("cuts repeated"));
  const centred =
    lineOfToken(grid, first).heading?.words.filter((word) => word.x0 > first.x0 + grid.slack && word.x0 < last.x1) ??
    [];
  if (columnAt(grid, last) === columnAt(grid, first))
    for (const symbol of symbolsOf(centred)) features.push(feature("centred heading", symbol));
  const following = runBelow(grid, lastOf(runs), place.to);
  for (const [at, next] of [...runs.slice(1), ...(following ? [following] : [])].entries())
    for (const [name, a, b] of wrapFeatures(grid, run, runs[at], next))
      features.push(wrapFeature(next === following, name, a, b));
}

/** What tells whether `next` goes on from `previous`, in a cell whose first line is `top`. */
function wrapFeatures(grid: Grid, top: Token[], previous: Token[], next: Token[]): Parameters<typeof feature>[] {
  const [line, above, start] = [lineOfToken(grid, next[0]), previous[0], next[0]];
  const inLine = Math.abs(start.x0 - top[0].x0) < grid.slack;
  const height = above.y1 - above.y0;
  const room = (beside(grid, lastOf(top), 1).other?.x0 ?? 1) - lastOf(previous).x1;
  const isPlain = !line.isHeading && countOf(grid, line, SORT.decimal) + line.dates.length === 0;
  return [
    ["wrap", inLine, isPlain],
    ["wrap phrases", Math.min(line.phrases.length, 3)],
    ["wrap spacing", bucket((start.y0 - above.y0) / height, [1.2, 1.5])],
    ["wrap size", bucket((start.y1 - start.y0) / height, [0.88, 1.12])],
    ["wrap room", bucket((room - (start.x1 - start.x0)) / grid.slack, [4, 12])],
    ["wrap word", start.term.symbol],
    ["wrap case", start.term.isLowerCase],
    ["wrap repeats", start.term.folded === top[0].term.folded],
    ["wrap layout", lineOfToken(grid, top[0]).heading?.key],
  ];
}

const printsSigns = onceEach(
  (grid: Grid) => grid.lines.filter((line) => line.numbers.some((span) => numberOf(span) < 0)).length > 1,
);

const isUnsigned = ({ parsed }: Span) => !!parsed && "number" in parsed && !parsed.sign && parsed.number.value > 0;

/** What tells that a number printed with no sign is negative. */
function describeSign(grid: Grid, { span, runs: [run] }: CellCandidate, features: number[]): void {
  const line = lineOfToken(grid, run[0]);
  const after = beside(grid, lastOf(run), 1);
  const roles = span ? rolesOf(grid, line, span) : 0;
  features.push(
    feature("negated"),
    feature("negated among signs", printsSigns(grid, grid.doc)),
    feature("negated with balance", roles & (ROLE.change | ROLE.fall)),
    feature("negated before", after.other && after.gap < 4 ? symbolsOf([after.other])[0] : 0),
    feature("negated layout", line.heading?.key, Math.round(lastOf(run).x1 * 25)),
    ...symbolsOf(wordsOver(line.heading, run[0])).map((symbol) => feature("negated under", symbol)),
  );
}

function describeRow(grid: Grid, { line }: RowPlace, name: "carried" | "blank", features: number[]): void {
  features.push(feature(name));
  if (standingOf(grid, line)?.isInner)
    features.push(feature(`${name} inner`), feature(`${name} inner layout`, line.heading?.key));
  for (const sort of [SORT.date, SORT.decimal])
    features.push(feature(`${name} count`, sort, Math.min(2, countOf(grid, line, sort))));
  for (const symbol of symbolsOf(line.heading?.words ?? [])) features.push(feature(`${name} beside`, symbol));
}

function describeRowLayout(grid: Grid, { line }: RowPlace, name: "carried" | "blank", features: number[]): void {
  features.push(
    feature(`${name} layout`, line.heading?.key),
    feature(`${name} form`, formOf(grid, line)),
    feature(`${name} begins`, grid.sorts[line.tokens[0].index]),
  );
}

function buildQuery(grid: Grid, place: RowPlace, cells: CellCandidate[]): CellQuery {
  const [carried, none, size] = [cells.length, cells.length + 1, cells.length + 2];
  const startOf = (option: number): Token | undefined => cells[option]?.runs[0][0];
  const endOf = (option: number): Token | undefined => cells[option] && lastOf(cells[option].runs[0]);
  const firstLine = cells.find(({ runs }) => runs[0][0].phrase.line.index >= place.line.index)?.runs[0][0].phrase.line;

  const describeStart = (option: number, features: number[]) => {
    const token = startOf(option);
    if (!token) return;
    const line = lineOfToken(grid, token);
    const offset = Math.min(line.index - place.line.index, 3);
    features.push(
      ...startFeatures(grid, token),
      ...headingFeatures(grid, token),
      feature("offset", offset),
      feature("off the line", offset !== 0),
      feature("first line with any", offset > 0, token.phrase.line === firstLine),
      feature("same headings", line.heading?.key === place.line.heading?.key),
    );
    if (line.page !== place.line.page) features.push(feature("other page"));
    if (offset !== 0 && token.phrase.isProse) features.push(feature("in prose"));
    if (offset !== 0) features.push(feature("other line", Math.sign(offset), Math.min(line.phrases.length, 3)));
  };
  const describeEnd = (option: number, features: number[]) => {
    const token = endOf(option);
    if (token) features.push(...endFeatures(grid, token));
  };
  const describeWhole = (option: number, features: number[]) => {
    const cell = cells[option];
    if (!cell) describeRow(grid, place, option === carried ? "carried" : "blank", features);
    else if (cell.span) describeValue(grid, cell, features);
    else describeText(grid, cell, place, features);
    if (cell?.negated) describeSign(grid, cell, features);
  };
  const describeLayout = (option: number, features: number[]) => {
    const [token, layout] = [startOf(option), place.line.heading?.key];
    if (token)
      features.push(
        ...layoutFeatures(grid, token),
        feature("offset and layout", Math.min(token.phrase.line.index - place.line.index, 3), layout),
      );
    else describeRowLayout(grid, place, option === carried ? "carried" : "blank", features);
  };
  const layers = [
    layerOf(size, describeStart, (option) => startOf(option)?.index ?? -1),
    layerOf(size, describeEnd, (option) => endOf(option)?.index ?? -1),
    layerOf(size, describeWhole),
    layerOf(size, describeLayout, (option) => startOf(option)?.index ?? -option),
  ];
  return { size, layers, cells, carried, none };
}

/** The same query without what is particular to its layout. Learning from both prepares for layouts not yet seen. */
export const disguised = (query: Query): Query => ({ ...query, layers: query.layers.slice(0, -1) });

const extentOf = ({ runs }: CellCandidate) => runs.map((run) => `${run[0].index} ${run.length}`).join();

/** Which of the things around a row is its cell, or of `more`. Columns of one kind are asked the same query. */
export function cellQuery(
  grid: Grid,
  place: RowPlace,
  { kind, negates }: { kind: CellKind; negates?: boolean },
  more: { key: string; cells: CellCandidate[] } = { key: "", cells: [] },
): CellQuery {
  return remember(
    grid.doc,
    `cells ${more.key} ${kind} ${negates} ${place.from} ${place.line.index} ${place.to}`,
    () => {
      const found = cellsAt(grid, place, kind);
      const cells = more.cells.length > 0 ? uniqBy([...found, ...more.cells], extentOf) : found;
      return buildQuery(
        grid,
        place,
        negates
          ? cells.flatMap((cell) => (cell.span && isUnsigned(cell.span) ? [cell, { ...cell, negated: true }] : cell))
          : cells,
      );
    },
  );
}
