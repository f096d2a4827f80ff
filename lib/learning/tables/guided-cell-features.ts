import { clamp, uniq } from "es-toolkit";
import { conceptsAt } from "@/lib/learning/features/meanings";
import { both, layerOf } from "@/lib/learning/ranker/query";
import { remember, type Token } from "@/lib/learning/spans/tokenized-doc";
import { type CellQuery, cellQuery } from "./cell-features";
import type { CellCandidate, CellKind, RowPlace } from "./cells";
import { bucket, feature, oncePerIndex, steps } from "./features";
import { lineOfToken, numberOf, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { describeText, placedTexts } from "./guided-text-features";
import { wordsOver } from "./headings";
import { headingWords, isNamed, type Placement } from "./placement";
import { lastAmountOn, SUMMARY, summaryOf } from "./summaries";

const CAPTION_WORDS = 3;
const CHANCES = [0.03, 0.2, 0.5, 0.8, 0.95];

const TIMES = /^[x×*@]$/i;

/** Whether the token at some place on a line goes up by one from row to row, for three rows or more. */
function countsRows(line: GridLine, at: number): boolean {
  const rows = line.peers.slice(Math.max(0, line.amongPeers - 2), line.amongPeers + 3);
  const figures = rows.map(({ tokens }) => Number(tokens[at]?.term.core));
  return figures.length > 2 && figures.every((figure, row) => figure === figures[0] + row);
}

function describeNumber(
  placement: Placement,
  place: RowPlace,
  { span, negated }: CellCandidate,
  features: number[],
): void {
  if (!span?.parsed || !("number" in span.parsed)) return;
  const { grid } = placement;
  const { tokens } = grid.doc;
  const line = lineOfToken(grid, tokens[span.first]);
  if (negated) {
    const concepts = headingWords(placement, tokens[span.first]).flatMap(({ index }) => conceptsAt(grid.doc)[index]);
    features.push(feature("negated side", Number(concepts.includes("credit")) - Number(concepts.includes("debit"))));
  }
  const isTimes = (at: number) => tokens[at]?.phrase.line.index === line.index && TIMES.test(tokens[at].term.text);
  features.push(
    feature("size", grid.sorts[span.last], bucket(Math.abs(numberOf(span)), [0.001, 1, 1.001, 10, 100, 10_000])),
    feature("decimals", Math.min(3, span.parsed.number.decimals)),
    feature(
      "percent",
      [span.last, span.last + 1].some((at) => tokens[at]?.term.text.endsWith("%")),
    ),
    feature("times", isTimes(span.first - 1), isTimes(span.last + 1)),
    feature("ends of line", span.first === line.tokens[0].index, span === lastAmountOn(grid, line)),
    feature("counts rows", countsRows(line, line.tokens.indexOf(tokens[span.first]))),
    feature("on summary", summaryOf(grid, line) > SUMMARY.mentions, line !== place.line),
  );
}

/** What stands at a place on a line: nothing, a word, a sign of multiplying, a small figure or a long one. */
function thingAt({ doc, sorts }: Grid, line: GridLine, at: number): number {
  const token = doc.tokens[at];
  if (token?.phrase.line.index !== line.index) return 0;
  if (TIMES.test(token.term.text)) return 1;
  return !token.term.hasDigit ? 2 : sorts[at] === SORT.decimal ? 3 : token.term.core.length < 3 ? 4 : 5;
}

/** With no headings to go by, as on a receipt, a cell is known by what it begins with and by what is on either side. */
function describeUnheaded(grid: Grid, place: RowPlace, { runs: [run], span }: CellCandidate, features: number[]): void {
  const line = lineOfToken(grid, run[0]);
  const [first, last] = [run[0].index, run[run.length - 1].index];
  const [before, start, end, after] = [first - 1, first, last, last + 1].map((at) => thingAt(grid, line, at));
  const offset = clamp(line.index - place.line.index, -1, 2);
  features.push(
    feature("unheaded start", before, start),
    feature("unheaded end", end, after),
    feature("unheaded offset", offset, span ? before === 1 || after === 1 : -1),
    feature("unheaded sides", both(before, after), span ? end : -1),
  );
}

/** Whether a token's line is the row's own, or one of its others with little else on it, or any other. */
const sideOf = (line: GridLine, { line: own }: RowPlace) =>
  line === own ? 0 : line.phrases.length < own.phrases.length ? 1 : 2;

const headingOf = oncePerIndex((grid: Grid, token: Token) => wordsOver(lineOfToken(grid, token).heading, token));

/** Whether a figure has the same place among those on its line as its column has in the schema, counted from either end. */
function orderFeature({ grid, guide }: Placement, at: number, token: Token, isHeaded: boolean): number {
  const { kind } = guide.columns[at];
  const line = lineOfToken(grid, token);
  const starts = uniq((kind === "date" ? line.dates : line.numbers).map(({ first }) => first));
  const alike = [...guide.columns.keys()].filter((other) => guide.columns[other].kind === kind);
  const ahead = starts.indexOf(token.index) - alike.indexOf(at);
  return feature("in order", 2 * Number(ahead === 0) + Number(ahead === starts.length - alike.length), isHeaded);
}

function describeStart(placement: Placement, place: RowPlace, at: number, token: Token, features: number[]): void {
  const { grid, guide, tableOf, columnOf, matchers } = placement;
  const line = lineOfToken(grid, token);
  const [table, column] = [tableOf.get(line), columnOf.get(token)];
  const before = grid.doc.tokens.slice(Math.max(line.tokens[0].index, token.index - CAPTION_WORDS), token.index);
  // A caption is a phrase's last words, and a colon may stand apart from it.
  const words = before.filter(({ term, phrase }) => !term.hasDigit && phrase === before.at(-1)?.phrase);
  const caption = before.at(-1)?.term.hasDigit ? [] : words;
  features.push(
    feature("caption match", bucket(matchers[at](caption).score, [0.35, 0.7])),
    feature("heading match", bucket(matchers[at](headingOf(grid, token)).score, [0.35, 0.7])),
  );
  if (guide.columns[at].kind !== "text") features.push(orderFeature(placement, at, token, isNamed(table)));
  if (!table || column === undefined) {
    features.push(feature("unplaced", table?.head.includes(line) ?? -1, isNamed(tableOf.get(place.line))));
    return;
  }
  const chance = table.chances[at][column];
  const taken = Math.max(
    0,
    ...table.chances.map((own, other) => (other === at || guide.columns[other].kind === "choice" ? 0 : own[column])),
  );
  features.push(
    ...steps("placed", chance, CHANCES),
    feature("placed on", bucket(chance, [0.2, 0.8]), 2 * sideOf(line, place) + Number(isNamed(table))),
    feature("placed other", bucket(taken, [0.5, 0.9]), isNamed(table)),
  );
}

/** What the table says of a row that has no cell for a column: whether it has the column, and anything in it. */
function describeNoCell({ grid, tableOf }: Placement, { line, to }: RowPlace, at: number, name: "blank" | "carried") {
  const table = tableOf.get(line);
  if (!table) return [feature(`${name} placed`, -1)];
  const chances = table.chances[at];
  const chanceOn = (lines: GridLine[]) =>
    table.columns.reduce(
      (sum, { cells }, column) =>
        sum + (lines.some((each) => cells.get(each)?.some(({ term }) => term.folded)) ? chances[column] : 0),
      0,
    );
  return [
    feature(`${name} placed`, bucket(1 - chances[chances.length - 1], [0.2, 0.5, 0.8]), isNamed(table)),
    feature(
      `${name} filled`,
      bucket(chanceOn([line]), [0.2, 0.5, 0.8]),
      chanceOn(grid.lines.slice(line.index, to)) > 0.5,
    ),
  ];
}

/** Which of the things around a row is its cell in the schema's column `at`, also by where that column is placed. */
export function guidedCellQuery(
  placement: Placement,
  place: RowPlace,
  at: number,
  column: { kind: CellKind; negates?: boolean },
): CellQuery {
  const { grid, key } = placement;
  const where = `${key} ${column.kind} ${column.negates} ${place.from} ${place.line.index} ${place.to}`;
  const shared = remember(grid.doc, `guided cells ${where}`, () => {
    const query = cellQuery(grid, place, column, {
      key,
      cells: column.kind === "text" ? placedTexts(placement, place) : [],
    });
    const isHeaded = isNamed(placement.tableOf.get(place.line));
    const layer = layerOf(query.size, (option, features) => {
      const cell = query.cells[option];
      if (cell?.span) describeNumber(placement, place, cell, features);
      else if (cell) describeText(placement, place, cell, features);
      if (cell && !isHeaded) describeUnheaded(grid, place, cell, features);
    });
    return { ...query, layers: [layer, ...query.layers] };
  });
  return remember(grid.doc, `guided column ${at} ${where}`, () => {
    const startOf = (option: number): Token | undefined => shared.cells[option]?.runs[0][0];
    const describe = (option: number, features: number[]) => {
      const token = startOf(option);
      if (token) describeStart(placement, place, at, token, features);
      else features.push(...describeNoCell(placement, place, at, option === shared.none ? "blank" : "carried"));
    };
    const layer = layerOf(shared.size, describe, (option) => startOf(option)?.index ?? -option - 1);
    return { ...shared, layers: [layer, ...shared.layers] };
  });
}
