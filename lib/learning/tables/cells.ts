import { intersection } from "es-toolkit";
import { middleX, overlapX } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import { isRuledApart, ruleBetween } from "@/lib/documents/rules";
import type { Span } from "@/lib/learning/spans/span";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { bucket, oncePerIndex } from "./features";
import { lineOfToken, nearPeers, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { wordsOver } from "./headings";
import { numbersLine } from "./numbering";

export type CellKind = "text" | "date" | "number";

/** Where a row stands: the line that begins it, and the lines from `from` and before `to` that may hold its cells. */
export type RowPlace = { line: GridLine; from: number; to: number };

/** Words that could be one cell of a row. */
export type CellCandidate = {
  /** One run of tokens for each line that it is wrapped over. */
  runs: Token[][];
  span?: Span;
  /** A number printed without the minus sign that its column implies. */
  negated?: boolean;
};

const LINES_ABOVE = 2;
const LINES_BELOW = 6;
const MOST_TOKENS = 24;
/** In heights of the text, from the top of one line to the top of the next. */
const WRAP_REACH = 1.9;

export function placeRows(grid: Grid, starts: GridLine[]): RowPlace[] {
  return starts.map((line, at) => ({
    line,
    from: Math.max(line.index - LINES_ABOVE, (starts[at - 1]?.index ?? -1) + 1),
    to: Math.min(line.index + LINES_BELOW + 1, starts[at + 1]?.index ?? grid.lines.length),
  }));
}

/** Whether few of a line's headings are flush with their cells. A word in line with one of them is then so by chance. */
const hasCentredHeadings = oncePerIndex((grid: Grid, line: GridLine) => {
  const phrases = [line, ...nearPeers(line)].flatMap((each) => each.phrases);
  const used = (line.heading?.line.phrases ?? []).filter((over) => phrases.some((each) => overlapX(over, each) > 0));
  const flush = used.filter((over) =>
    phrases.some(({ x0, x1 }) => Math.min(Math.abs(x0 - over.x0), Math.abs(x1 - over.x1)) < grid.slack / 2),
  );
  return used.length >= 4 && flush.length < 0.4 * used.length;
});

/** The evidence that a column begins or ends at a token. The shares are of its line's peers; -1 where it has none. */
export const edgesOf = oncePerIndex((grid: Grid, token: Token) => {
  const line = lineOfToken(grid, token);
  const peers = nearPeers(line);
  const near = (a: number, b: number) => Math.abs(a - b) < grid.slack / 2;
  const counts = { left: 0, right: 0, afterGap: 0, repeated: 0 };
  for (const { tokens, phrases } of peers) {
    const around = tokens.filter((other) => overlapX(other, token) > -grid.slack);
    if (around.some((other) => near(other.x0, token.x0))) counts.left++;
    if (around.some((other) => near(other.x1, token.x1))) counts.right++;
    if (phrases.some(({ first }) => near(grid.doc.tokens[first].x0, token.x0))) counts.afterGap++;
    if (around.some((other) => other.term.folded === token.term.folded && overlapX(other, token) > 0))
      counts.repeated++;
  }
  const share = (count: number) => (peers.length === 0 ? -1 : count / peers.length);
  const words = line.heading?.words ?? [];
  const mayBeFlush = token.index === token.phrase.first || !hasCentredHeadings(grid, line);
  return {
    left: share(counts.left),
    right: share(counts.right),
    afterGap: share(counts.afterGap),
    repeated: share(counts.repeated),
    leftHeading: words.find((word) => mayBeFlush && Math.abs(word.x0 - token.x0) < grid.slack),
    rightHeading: words.find((word) => Math.abs(word.x1 - token.x1) < grid.slack),
  };
});

/** Where the columns under a line's headings begin: at a heading set apart, or at one that the cells are in line with. */
const columnStarts = oncePerIndex((grid: Grid, line: GridLine) => {
  const lines = [line, ...nearPeers(line)];
  const phrases = lines.flatMap((each) => each.phrases);
  const starts = (line.heading?.line.tokens ?? []).filter((word) => {
    const isNear = ({ x0 }: Box, slacks: number) => Math.abs(x0 - word.x0) < slacks * grid.slack;
    const opensPhrase = word.index === word.phrase.first;
    if (phrases.some((phrase) => isNear(phrase, opensPhrase ? 1.5 : 1))) return true;
    // A centred heading begins in the middle of its cells, in line with none of their words.
    const running = phrases.filter(({ x0, x1 }) => x0 < word.x0 && x1 > word.x0);
    return (
      opensPhrase &&
      !hasCentredHeadings(grid, line) &&
      running.every(({ first, last }) => grid.doc.tokens.slice(first, last + 1).some((token) => isNear(token, 0.4)))
    );
  });
  return starts.map(({ x0 }) => x0 - 1.5 * grid.slack);
});

/** The number of the column in which a token begins. */
export const columnAt = (grid: Grid, token: Token): number =>
  bucket(token.x0, columnStarts(grid, lineOfToken(grid, token)));

/** Whether the rows around show that a cell begins at this token, though no gap or heading marks the place. */
export const opensUnmarked = oncePerIndex((grid: Grid, token: Token): boolean => {
  const { left, repeated } = edgesOf(grid, token);
  if (token.index === token.phrase.first || left <= 0.7) return false;
  const before = grid.doc.tokens[token.index - 1];
  const [sort, { text }] = [grid.sorts[before.index], before.term];
  const line = lineOfToken(grid, token);
  if (sort === SORT.integer && token.term.isWord && numbersLine(grid, line, line.tokens.indexOf(before))) return true;
  // A figure such as a time, in the same place on every row, is a column of its own.
  const isFigure = (sort === SORT.code || (sort === SORT.integer && /^\D/.test(text))) && !/\p{L}/u.test(text);
  if (isFigure && /\p{L}/u.test(token.term.text)) return true;
  // So is text that is the same on every row, where what follows it varies and has another heading.
  const { heading, peers } = line;
  if (peers.length < 3 || repeated >= 0.9 || edgesOf(grid, before).repeated <= 0.9) return false;
  return intersection(wordsOver(heading, before), wordsOver(heading, token)).length === 0;
});

/** Whether the layout alone says that one cell ends before this token and another begins. */
export const opensCell = (grid: Grid, token: Token | undefined): boolean => !token || opensCellAt(grid, token);

const opensCellAt = oncePerIndex((grid: Grid, token: Token): boolean => {
  if (token.index === token.phrase.first || opensUnmarked(grid, token)) return true;
  const before = grid.doc.tokens[token.index - 1];
  const [own, other] = [grid.sorts[token.index], grid.sorts[before.index]];
  return (own !== other && Math.max(own, other) >= SORT.decimal) || columnAt(grid, token) > columnAt(grid, before);
});

/** Whether a cell could well begin at this token, and another end before it. */
function isBreak(grid: Grid, token: Token): boolean {
  if (opensCell(grid, token)) return true;
  const { left, leftHeading } = edgesOf(grid, token);
  const besideValue = Math.max(grid.sorts[token.index], grid.sorts[token.index - 1]) >= SORT.integer;
  return besideValue || left >= 0.5 || leftHeading !== undefined;
}

/** Runs that begin or end at a break, within a phrase or over one gap with no rule in it. */
const runsOn = oncePerIndex((grid: Grid, { tokens, page }: GridLine) => {
  const breaks = [...tokens.map((token) => isBreak(grid, token)), true];
  const runs: { run: Token[]; isWhole: boolean }[] = [];
  for (const [first, start] of tokens.entries()) {
    if (start.term.folded === "" && start.index !== start.phrase.first) continue;
    for (let last = first, gaps = 0; last < Math.min(tokens.length, first + MOST_TOKENS); last++) {
      if (last > first && tokens[last].phrase !== tokens[last - 1].phrase) {
        if (isRuledApart(page.rules ?? [], tokens[last - 1], tokens[last])) break;
        gaps++;
      }
      if (gaps > Number(breaks[first])) break;
      const isWhole = breaks[first] && breaks[last + 1];
      const fits = gaps > 0 ? tokens[last].index === tokens[last].phrase.last : breaks[first] || breaks[last + 1];
      if (fits || last === first) runs.push({ run: tokens.slice(first, last + 1), isWhole });
    }
  }
  return runs;
});

/** The run in which a cell's text could go on: the next one down that starts about where it does, above any rule. */
export function runBelow(grid: Grid, run: Token[], to: number): Token[] | null {
  const [first, last] = [run[0], run[run.length - 1]];
  const reach = WRAP_REACH * Math.max(first.y1 - first.y0, grid.doc.textHeight);
  for (let at = first.phrase.line.index + 1; at < to && grid.lines[at].page === first.phrase.line.page; at++) {
    const { tokens } = grid.lines[at];
    const start = tokens.find((token) => token.x1 > first.x0 + grid.slack && token.x0 < last.x1);
    if (!start) continue;
    const isOtherColumn = start.x1 > last.x1 && start.x0 > first.x0 + 4 * grid.slack && start.x0 > middleX(last);
    if (
      isOtherColumn ||
      start.y0 - first.y0 > reach ||
      (start.index > start.phrase.first && Math.abs(start.x0 - first.x0) > grid.slack)
    )
      break;
    // A rule that only underlines the text does not close its cell.
    const rule = ruleBetween(first.phrase.line.page.rules ?? [], first, start);
    if (rule && (rule.x0 < first.phrase.x0 - grid.slack || rule.x1 > last.phrase.x1 + grid.slack)) break;
    return grid.doc.tokens.slice(start.index, start.phrase.last + 1);
  }
  return null;
}

function textCells(grid: Grid, line: GridLine, { line: start, to }: RowPlace): CellCandidate[] {
  return runsOn(grid, line).flatMap(({ run, isWhole }) => {
    const cells: CellCandidate[] = isWhole || line === start || run.length === 1 ? [{ runs: [run] }] : [];
    if (!isWhole || line.index > start.index + 2) return cells;
    const runs = [run];
    for (let next = runBelow(grid, run, to); next; next = runBelow(grid, next, to)) {
      // The next column may follow with no gap.
      const cut = next.findIndex(
        (token, at) => at > 0 && edgesOf(grid, token).leftHeading && token.x0 > run[run.length - 1].x1,
      );
      runs.push(cut > 0 ? next.slice(0, cut) : next);
      cells.push({ runs: [...runs] });
    }
    return cells;
  });
}

/** Everything of one kind in and around a row. */
export function cellsAt(grid: Grid, place: RowPlace, kind: CellKind): CellCandidate[] {
  return grid.lines.slice(place.from, place.to).flatMap((line) => {
    if (kind === "text")
      return line.isHeading && line.phrases.length > 3 && line !== place.line ? [] : textCells(grid, line, place);
    const spans = kind === "date" ? line.dates : line.numbers;
    return spans.map((span) => ({ runs: [grid.doc.tokens.slice(span.first, span.last + 1)], span }));
  });
}

export const printedText = ({ runs }: CellCandidate): string =>
  runs.map((run) => run.map(({ term, glued }, at) => (at === 0 || glued ? "" : " ") + term.text).join("")).join("\n");

export const headingOver = (grid: Grid, token: Token): string =>
  wordsOver(lineOfToken(grid, token).heading, token)
    .map(({ term }) => term.text)
    .join(" ");
