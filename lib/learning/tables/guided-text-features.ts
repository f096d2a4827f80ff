import { memoize, sumBy, takeWhile } from "es-toolkit";
import { boxAround, heightOf } from "@/lib/documents/geometry";
import { ruleBetween } from "@/lib/documents/rules";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { isCurrency } from "@/lib/values/currencies";
import type { CellCandidate, RowPlace } from "./cells";
import { bucket, feature, onceEach, oncePerIndex } from "./features";
import { lineOfToken, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { hasCaption } from "./numbering";
import { isNamed, type Placement } from "./placement";
import { lastAmountOn, SUMMARY, summaryOf } from "./summaries";

/** The words that a token's printed column has on a line. */
function inColumn(
  { grid, tableOf, columnOf }: Placement,
  token: Token,
  line: GridLine | undefined,
): Token[] | undefined {
  return line && tableOf.get(lineOfToken(grid, token))?.columns[columnOf.get(token) ?? -1]?.cells.get(line);
}

/** Each printed column's text around a row, over every stretch of lines. It may be centred, or flush right. */
function columnCells({ grid, tableOf }: Placement, { line, from, to }: RowPlace): CellCandidate[] {
  return (tableOf.get(line)?.columns ?? []).flatMap(({ cells }) => {
    const runs = grid.lines
      .slice(from, to)
      .filter((each) => each.page === line.page && cells.has(each))
      .map((each) => cells.get(each) as Token[]);
    return runs.flatMap(([first], at) => {
      if (first.phrase.line.index > line.index + 1) return [];
      const close = takeWhile(runs.slice(at), (run, more) => more === 0 || distanceOf(runs[at + more - 1], run) < 2);
      return close.map((_, more) => ({ runs: close.slice(0, more + 1) }));
    });
  });
}

/** How far apart two runs are, one under the other: 0 as the lines of a paragraph, up to 3 with a rule between. */
function distanceOf(upper: Token[], lower: Token[]): number {
  const [above, below] = [boxAround(upper), boxAround(lower)];
  if (ruleBetween(upper[0].phrase.line.page.rules ?? [], above, below)) return 3;
  return bucket((below.y0 - above.y1) / heightOf(above), [0.65, 1.2]);
}

/** Whether a line is the row's first (-1), or is nearer to that (0) than to the row beyond it (2), or is midway (1). */
function nearness({ lines, doc }: Grid, { line: own, from, to }: RowPlace, line: GridLine): number {
  if (line === own) return -1;
  const beyond = lines[line.index < own.index ? from - 1 : to];
  const distance = (other: GridLine) => Math.abs(other.tokens[0].y0 - line.tokens[0].y0) / doc.textHeight;
  return beyond?.page === line.page ? bucket(distance(own) - distance(beyond), [-0.3, 0.3]) : 0;
}

const isWording = ({ term }: Token) => /\p{L}{2}/u.test(term.folded);
const wordingCountOn = oncePerIndex((_: Grid, { tokens }: GridLine) => tokens.filter(isWording).length);

/** How many numbers and dates a run's line has besides its own. */
function figuresBeside(grid: Grid, run: Token[]): number {
  const { numbers, dates } = lineOfToken(grid, run[0]);
  return [...numbers, ...dates].filter(({ last }) => !run.includes(grid.doc.tokens[last])).length;
}

/** The words of a line from the first to the last, over any gaps, where no amount or date stands between them. */
function wordingOn({ sorts }: Grid, { tokens }: GridLine): CellCandidate[] {
  const isText = (token: Token) =>
    isWording(token) && sorts[token.index] < SORT.decimal && !isCurrency(token.term.core);
  const run = tokens.slice(tokens.findIndex(isText), tokens.findLastIndex(isText) + 1);
  return run.length > 1 && run.every(({ index }) => sorts[index] < SORT.decimal) ? [{ runs: [run] }] : [];
}

/** The texts around a row that the gaps and edges of its lines do not suggest. */
export const placedTexts = (placement: Placement, place: RowPlace): CellCandidate[] => [
  ...columnCells(placement, place),
  ...(isNamed(placement.tableOf.get(place.line)) ? [] : wordingOn(placement.grid, place.line)),
];

const lettersOn = ({ tokens }: GridLine) => sumBy(tokens, ({ term }) => (term.isWord ? term.folded.length : 0));
/** A line of figures may have a unit and a tax mark too. */
const hasNames = (line: GridLine) => lettersOn(line) > 7;

/**
 * Whether a line of text alone stands above the first row that looks like this one, below the last, or both.
 * That tells on which side of its figures a row has its name.
 */
const spareTextBy = onceEach((grid: Grid, { tableOf }: Placement) =>
  memoize((peers: GridLine[]): number => {
    const isText = (line: GridLine | undefined) =>
      !!line &&
      lettersOn(line) > 2 &&
      !lastAmountOn(grid, line) &&
      !hasCaption(line) &&
      summaryOf(grid, line) <= SUMMARY.mentions &&
      !tableOf.get(line)?.head.includes(line);
    const [first, last] = [peers[0].index, peers[peers.length - 1].index];
    return (
      (isText(grid.lines[first - 1]) ? SPARE_TEXT.above : 0) + (isText(grid.lines[last + 1]) ? SPARE_TEXT.below : 0)
    );
  }),
);

export const SPARE_TEXT = { above: 1, below: 2 };

/** `top` and `bottom` are -1 above the row's first line, 0 on it and 1 below. */
export const linesCovered = (top: number, bottom: number, side: number, isWorded: boolean): number =>
  feature("lines covered", 3 * top + bottom, 2 * side + Number(isWorded));

/** Which lines a text covers, by whether its row's first line has words and by the side that the spare text is on. */
function linesFeature(placement: Placement, { line }: RowPlace, { runs }: CellCandidate): number {
  const [top, bottom] = [runs[0], runs[runs.length - 1]].map(([{ phrase }]) =>
    Math.sign(phrase.line.index - line.index),
  );
  const side = spareTextBy(placement.grid, placement)(line.peers);
  return linesCovered(top, bottom, side, hasNames(line));
}

/** How a text fits its printed column, and the lines that it takes in or leaves out. */
export function describeText(placement: Placement, place: RowPlace, { runs }: CellCandidate, features: number[]): void {
  const { grid } = placement;
  const [run, last] = [runs[0], runs[runs.length - 1]];
  const line = lineOfToken(grid, run[0]);
  const whole = inColumn(placement, run[0], line);
  const [before, after] = [run[0].index - 1, run[run.length - 1].index + 1].map((at) =>
    grid.doc.tokens[at]?.phrase.line === run[0].phrase.line ? grid.doc.tokens[at] : undefined,
  );
  const sideOf = (other: Token | undefined, own: Token) =>
    !other
      ? -1
      : 2 * (isWording(other) ? SORT.word : Math.max(SORT.code, grid.sorts[other.index])) +
        Number(other.phrase === own.phrase);
  const worded = wordingCountOn(grid, line);
  features.push(
    feature("fills column", whole ? whole[0] === run[0] : -1, whole?.at(-1) === run.at(-1)),
    linesFeature(placement, place, { runs }),
    feature("text before", sideOf(before, run[0])),
    feature("text after", sideOf(after, run[run.length - 1])),
    feature("share of wording", bucket(run.filter(isWording).length / (worded || 1), [0.01, 0.5, 0.99]), !!whole),
    feature("end letters", grid.sorts[run[run.length - 1].index], Math.min(3, run[run.length - 1].term.folded.length)),
  );
  // Where the table's first line is not a row's, cells may begin above their figures.
  const table = placement.tableOf.get(place.line);
  const hangs = table ? table.lines[0] !== table.sample[0] && !!inColumn(placement, run[0], table.lines[0]) : -1;
  if (line.index < place.line.index)
    features.push(
      feature("begins above", nearness(grid, place, line), hangs),
      feature("ends above", last[0].phrase.line.index < place.line.index, !!inColumn(placement, run[0], place.line)),
    );
  for (const [at, next] of runs.slice(1).entries()) {
    const below = lineOfToken(grid, next[0]);
    const own = inColumn(placement, run[0], below);
    features.push(
      feature("takes line", distanceOf(runs[at], next), own ? own.length === next.length : -1),
      feature("takes busy line", below === place.line ? -1 : Math.min(2, figuresBeside(grid, next)), !!own),
      feature(
        "takes caption",
        next.some(({ term }) => term.trail.endsWith(":")),
      ),
      feature("takes nearer", nearness(grid, place, below), hangs),
      feature(
        "takes figures",
        next.some(({ index }) => grid.sorts[index] >= SORT.decimal),
        next.some(isWording),
      ),
      feature(
        "takes summary",
        summaryOf(grid, below) > SUMMARY.mentions,
        below !== place.line && !!lastAmountOn(grid, below),
      ),
    );
  }
  const lines = (from: number, to: number) =>
    grid.lines.slice(from, to).map((each) => inColumn(placement, run[0], each));
  const above = lines(place.from, line.index).findLast(Boolean);
  const below = lines(last[0].phrase.line.index + 1, place.to).find(Boolean);
  if (above)
    features.push(
      feature("leaves line above", distanceOf(above, run), line.index > place.line.index),
      feature("leaves nearer above", nearness(grid, place, lineOfToken(grid, above[0])), hangs),
    );
  if (below)
    features.push(
      feature("leaves line below", distanceOf(last, below), last[0].phrase.line.index < place.line.index),
      feature("leaves nearer below", nearness(grid, place, lineOfToken(grid, below[0])), hangs),
    );
}
