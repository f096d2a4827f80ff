import { maxBy, minBy, sumBy } from "es-toolkit";
import { boxAround, heightOf, overlapX, overlapY, type Span, widthOf } from "@/lib/documents/geometry";
import { isRuledApart, ruleBetween } from "@/lib/documents/rules";
import type { Phrase, Token } from "@/lib/learning/spans/tokenized-doc";
import { opensCell } from "./cells";
import { oncePerIndex } from "./features";
import { SORT } from "./grid";
import type { Grid, GridLine, Heading } from "./grid-types";
import { fitUnder } from "./headings";
import { hasCaption } from "./numbering";

/** A column as it is printed. `cells` has its words on each of the table's lines that has any. */
export type PrintedColumn = Span & { heading: Token[]; cells: Map<GridLine, Token[]> };

/** Lines of headings, and every line that stands under them best. `sample` is the first few that look like rows. */
export type HeadedTable = { head: GridLine[]; lines: GridLine[]; sample: GridLine[]; columns: PrintedColumn[] };

type Open = Pick<HeadedTable, "head" | "lines"> & { heading: Omit<Heading, "key">; key: string; names: number };

const MOST_HEADING_LINES = 4;
/** The most recent different headings that a line may stand under. */
const OPEN_TABLES = 8;
const LINES_BETWEEN_ROWS = 8;
const SAMPLE = 12;
/** The fit of a line whose phrases are in line with the headings. */
const IN_LINE = 0.7;

export const tokensOf = ({ doc }: Grid, { first, last }: Phrase): Token[] => doc.tokens.slice(first, last + 1);

export const isYear = ({ term }: Token): boolean => /^(?:19|20)\d\d$/.test(term.core);

/** A year may head a column, and so may a unit such as £'000. */
const headsColumn = (token: Token) => isYear(token) || /^\D*000s?\)?$/.test(token.term.text);

/** The phrases of a line that are mostly numbers or dates. */
const figuresOn = oncePerIndex((grid: Grid, line: GridLine) =>
  line.phrases.filter((phrase) => {
    const tokens = tokensOf(grid, phrase);
    return (
      2 * tokens.filter((token) => grid.sorts[token.index] >= SORT.integer && !headsColumn(token)).length >=
      tokens.length
    );
  }),
);

/** Whether a line is of words, with at most a few figures and no amount at its end. */
const isWordy = oncePerIndex(
  (grid: Grid, line: GridLine) =>
    line.tokens.slice(-1).every((last) => grid.sorts[last.index] !== SORT.decimal || headsColumn(last)) &&
    figuresOn(grid, line).length * 4 <= line.phrases.length &&
    line.tokens.filter((token) => token.term.hasDigit && !headsColumn(token)).length * 5 <= line.tokens.length,
);

/** The first of the next few lines that has figures, and so shows which columns hold them. */
const firstFigures = (grid: Grid, { index }: GridLine) =>
  grid.lines.slice(index + 1, index + 2 + MOST_HEADING_LINES).find((line) => !isWordy(grid, line));

/** Whether most figures of a row stand under words of this line, as they do not under the second line of a wrapped row. */
function headsFigures(grid: Grid, line: GridLine): boolean {
  const below = firstFigures(grid, line);
  if (!below || line.phrases.length < Math.max(2, 0.6 * below.phrases.length)) return false;
  const figures = figuresOn(grid, below);
  const headed = figures.filter((figure) => line.phrases.some((over) => overlapX(over, figure) > -2 * grid.slack));
  return headed.length > figures.length / 2;
}

/** Whether a line beside one of headings holds more of them. */
function isStacked(grid: Grid, line: GridLine | undefined, on: GridLine, main: GridLine): line is GridLine {
  if (line?.page !== on.page || !isWordy(grid, line) || line.phrases.some(({ isProse }) => isProse)) return false;
  const [own, other] = [boxAround(line.phrases), boxAround(on.phrases)];
  const isTitle = line.index < on.index && line.phrases.length === 1 && own.x0 < main.phrases[0].x1;
  const isRow = line.dates.length > 0 || line.peers[line.amongPeers + 1]?.index === line.index + 1;
  if (isTitle || (line.index > on.index && isRow)) return false;
  const [upper, lower] = line.index < on.index ? [own, other] : [other, own];
  if (overlapY(own, other) > 0.25 * heightOf(own)) return true;
  const rule = ruleBetween(line.page.rules ?? [], upper, lower);
  if (
    lower.y0 - upper.y1 > 0.8 * grid.doc.textHeight ||
    (rule && widthOf(rule) > 0.8 * widthOf(boxAround(main.phrases)))
  )
    return false;
  const below = firstFigures(grid, main);
  const figures = below ? figuresOn(grid, below) : [];
  if (
    figures.length > 0 &&
    line.tokens.some((token) => token.term.hasDigit && !headsColumn(token)) &&
    line.phrases.length < 3
  )
    return false;
  if (figures.length > 0)
    return line.phrases.some((phrase) => widthOf(phrase) < 0.3 && figures.some((each) => overlapX(each, phrase) > 0));
  const isTerse = line.phrases.every(({ first, last }) => last - first < 2);
  return isTerse && line.phrases.length < 0.7 * main.phrases.length && own.x0 > main.phrases[0].x1;
}

function headAround(grid: Grid, main: GridLine, from: number): GridLine[] {
  const head = [main];
  for (const step of [1, -1]) {
    for (let on = main; head.length < MOST_HEADING_LINES; on = grid.lines[on.index + step]) {
      const line = grid.lines[on.index + step];
      if (on.index + step < from || !isStacked(grid, line, on, main)) break;
      head.push(line);
    }
  }
  return head.sort((a, b) => a.index - b.index);
}

/** Headings set close together are one phrase. They are parted where the cells under them are apart. */
function partHeadings(grid: Grid, phrase: Phrase, sample: GridLine[]): Token[][] {
  const parts: Token[][] = [];
  const words = tokensOf(grid, phrase).sort((a, b) => a.x0 - b.x0);
  for (const [at, word] of words.entries()) {
    const sides = at > 0 ? [boxAround(parts[parts.length - 1]), boxAround(words.slice(at, at + 2))] : [];
    const votes = sumBy(at > 0 ? sample : [], ({ tokens }) => {
      const [left, right] = [
        tokens.findLast((each) => overlapX(each, sides[0]) > 0),
        tokens.find((each) => overlapX(each, sides[1]) > 0),
      ];
      if (!left || !right) return 0;
      const isAtGap = left.index < right.index && right.x0 < word.x1 + grid.slack && opensCell(grid, right);
      return isAtGap ? 1 : -1;
    });
    if (at === 0 || (votes > 0 && word.term.folded !== "")) parts.push([]);
    parts[parts.length - 1].push(word);
  }
  return parts;
}

const mainLine = (head: GridLine[]) => maxBy(head, ({ phrases }) => phrases.length) as GridLine;

function columnsUnder(grid: Grid, head: GridLine[], sample: GridLine[]): PrintedColumn[] {
  const main = mainLine(head);
  const columns: PrintedColumn[] = [];
  for (const line of [main, ...head.filter((each) => each !== main)]) {
    for (const heading of line.phrases.flatMap((phrase) => partHeadings(grid, phrase, sample))) {
      const { x0, x1 } = boxAround(heading);
      // A heading over several columns belongs to each.
      const under = line === main ? [] : columns.filter((column) => overlapX(column, { x0, x1 }) > 0);
      for (const column of under) column.heading.push(...heading);
      if (under.length === 0) columns.push({ x0, x1, heading, cells: new Map() });
      if (under.length === 1) Object.assign(under[0], { x0: Math.min(x0, under[0].x0), x1: Math.max(x1, under[0].x1) });
    }
  }
  for (const { heading } of columns) heading.sort((a, b) => a.index - b.index);
  columns.sort((a, b) => a.x0 - b.x0);
  // The column that names the rows often has no heading.
  const stubs = sample.flatMap(({ phrases: [first, second] }) =>
    second && first.x1 < columns[0].x0 && overlapX(second, columns[0]) > 0 ? first : [],
  );
  if (stubs.length * 2 <= sample.length) return columns;
  const { x0, x1 } = boxAround(stubs);
  return [{ x0, x1, heading: [], cells: new Map() }, ...columns];
}

/** A line's phrases, cut where one runs under several headings and shows an edge. */
function piecesOn(grid: Grid, line: GridLine, columns: PrintedColumn[]): Token[][] {
  return line.phrases.flatMap((phrase) => {
    const pieces: Token[][] = [];
    const over = columns.filter((column) => overlapX(column, phrase) > 0);
    for (const token of tokensOf(grid, phrase)) {
      const followsCount = () =>
        token.index === phrase.first + 1 &&
        grid.sorts[phrase.first] >= SORT.integer &&
        token.term.isWord &&
        token.x1 > over[0].x1;
      const isFlush = () => over.slice(1).some(({ x0 }) => Math.abs(x0 - token.x0) < grid.slack / 3);
      if (pieces.length === 0 || (over.length > 1 && (opensCell(grid, token) || isFlush() || followsCount())))
        pieces.push([]);
      pieces[pieces.length - 1].push(token);
    }
    return pieces;
  });
}

/** Puts each piece of a line in the column whose heading it shares most width with, or else in a free one beside it. */
function fillColumns(grid: Grid, line: GridLine, columns: PrintedColumn[]): void {
  const pieces = piecesOn(grid, line, columns).map((tokens) => {
    const box = boxAround(tokens);
    const claim = (column: Span) =>
      overlapX(column, box) / Math.min(widthOf(column), widthOf(box)) +
      Number(Math.abs(column.x0 - box.x0) < grid.slack);
    return {
      tokens,
      box,
      column: maxBy(
        columns.filter((each) => overlapX(each, box) > 0),
        claim,
      ),
    };
  });
  for (const { tokens, box, column } of pieces) {
    const beside = [columns.findLast(({ x1 }) => x1 <= box.x0), columns.find(({ x0 }) => x0 >= box.x1)].filter(
      (each) => each !== undefined,
    );
    const distance = (other: PrintedColumn) => {
      const there = { ...box, x0: other.x0, x1: other.x1 };
      const [left, right] = other.x0 < box.x0 ? [there, box] : [box, there];
      const isTaken = pieces.some((piece) => piece.column === other);
      // Figures are set to the right of a heading, and words to the left of a centred one.
      const isUsual = grid.sorts[tokens[0].index] >= SORT.integer === other.x0 < box.x0;
      const gap = -overlapX(other, box) * (isUsual ? 0.5 : 1);
      return gap + (isTaken ? 0.08 : 0) + Number(isRuledApart(line.page.rules ?? [], left, right));
    };
    const own =
      column ??
      minBy(
        beside.filter((each) => distance(each) < 0.2),
        distance,
      );
    own?.cells.set(line, [...(own.cells.get(line) ?? []), ...tokens]);
  }
}

/** The table under whose headings a line stands. A line of few phrases says little, and stays with the line before it. */
function tableFor(grid: Grid, line: GridLine, open: Open[], before: Open | undefined): Open | undefined {
  const isBroad = line.phrases.length > 2;
  const scored = open.map((each, age) => {
    const fit = fitUnder(grid, line, each.heading);
    const standing = (each === before ? (isBroad ? 0.08 : 0.5) : 0) + 0.04 * Math.min(each.names, 4) - 0.01 * age;
    return { each, score: fit > (isBroad ? 0.35 : 0.1) ? fit + standing : 0 };
  });
  const best = maxBy(scored, ({ score }) => score);
  return best && best.score > 0.5 ? best.each : undefined;
}

function withColumns(grid: Grid, head: GridLine[], lines: GridLine[]): HeadedTable {
  const first = lines.slice(0, 3 * SAMPLE);
  const widest = Math.max(0, ...first.map(({ phrases }) => phrases.length));
  const least = Math.max(2, Math.min(0.6 * mainLine(head).phrases.length, widest));
  const full = first.filter(({ phrases }) => phrases.length >= least);
  const end = full.findIndex(
    (line, at) => line.index - (full[at - 1] ?? head[head.length - 1]).index > LINES_BETWEEN_ROWS,
  );
  const sample = full.slice(0, Math.min(SAMPLE, end < 0 ? SAMPLE : end));
  const columns = columnsUnder(grid, head, sample);
  for (const line of lines) fillColumns(grid, line, columns);
  return { head, lines, sample, columns };
}

/**
 * A document's tables that have headings. Headings are words that stand over figures, or that name several of the columns
 * sought: `namesOn` counts those. So the first row of a table of words alone is told from its headings.
 */
export function headedTables(grid: Grid, namesOn: (line: GridLine) => number): HeadedTable[] {
  const all: Open[] = [];
  let open: Open[] = [];
  let before: Open | undefined;
  for (let at = 0; at < grid.lines.length; at++) {
    const line = grid.lines[at];
    const table = tableFor(grid, line, open, before);
    const isDatedRow = line.dates.length > 0 && line.peers.some(({ index }) => Math.abs(index - at) === 1);
    const mayHead = isWordy(grid, line) && !isDatedRow && !line.phrases.every(({ isProse }) => isProse);
    const names = mayHead ? namesOn(line) : 0;
    const opensWords = line.isHeading && !(table && table.names > 0) && line.amongPeers === 0 && line.peers.length > 2;
    const isForm = hasCaption(line) && line.phrases.length < 5;
    // A row of words may stand over figures, in a table whose headings are known.
    const goesOn = table && table === before && table.names >= 2 && fitUnder(grid, line, table.heading) > IN_LINE;
    if (!mayHead || !(names >= 2 || opensWords || (!goesOn && !isForm && headsFigures(grid, line)))) {
      table?.lines.push(line);
      before = table ?? before;
      continue;
    }
    const head = headAround(grid, line, (all.at(-1)?.head.at(-1)?.index ?? -1) + 1);
    for (const each of open) each.lines = each.lines.filter(({ index }) => index < head[0].index);
    const words = head.flatMap(({ tokens }) => tokens);
    const key = mainLine(head)
      .tokens.map(({ term }) => term.folded)
      .join();
    before = { head, lines: [], heading: { line: mainLine(head), words }, key, names: Math.max(...head.map(namesOn)) };
    all.push(before);
    open = [before, ...open.filter((each) => each.key !== key).slice(0, OPEN_TABLES)];
    at = head[head.length - 1].index;
  }
  return all.map(({ head, lines }) => withColumns(grid, head, lines)).filter(({ sample }) => sample.length > 0);
}
