import { clamp, maxBy, meanBy, memoize, uniq } from "es-toolkit";
import { sourceOf } from "@/lib/documents/geometry";
import type { Evidence, Page } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import { featuresOf } from "@/lib/learning/ranker/question";
import { rank, weigh } from "@/lib/learning/ranker/rank";
import { isJsonObject, type Json, type Scalar, toPointer } from "@/lib/values/json";
import { cellQuestion } from "./cell-features";
import { type Cell, headingOver, placeRows, type RowPlace } from "./cells";
import { choiceQuestion } from "./choice-question";
import { writeCell } from "./columns";
import { type Grid, type GridLine, gridOf, likenessOf } from "./grid";
import type { TableModel } from "./learn-table";
import { standingOf } from "./nesting";
import { rowQuestion } from "./row-features";

type Column = TableModel["columns"][number];
type Answer = { value: Scalar; chance: number; cell?: Cell; isCarried?: boolean };
type FoundRow = { line: GridLine; value: Json; details: Found["details"] };

const SHORTLIST = 8;
const WORTH_A_LOOK = 0.1;
/** The score, in log odds, of the likeliest rows of a document that surely has some. */
const LIFTED_TO = 2.2;

const sigmoid = (score: number) => 1 / (1 + Math.exp(-score));

/** Each line's chance of beginning a row. */
function rowChances(grid: Grid, { rows, settings, usualLift }: TableModel): number[] {
  const own = grid.lines.map((line) => weigh(rows, featuresOf(rowQuestion(grid, line), 0)));
  const usual = memoize((peers: GridLine[]) => meanBy(peers, ({ index }) => own[index]));
  const scores = grid.lines.map(
    ({ index, peers }) => own[index] + settings.rowsAlike * clamp(usual(peers) - own[index], -3, 3),
  );
  const top = maxBy(grid.lines, ({ index, peers }) => (scores[index] + usual(peers)) / 2);
  if (!top) return [];
  // Where documents nearly always hold the table, the likeliest lines of an unfamiliar layout are its rows.
  const lift = clamp(LIFTED_TO - usual(top.peers), 0, usualLift);
  return grid.lines.map((line) => sigmoid(scores[line.index] + lift - handicap(grid, line, top, usual)));
}

/** What a line loses for scoring below the likeliest row: most if it stands within such rows, and less than nothing if it is like them. */
function handicap(grid: Grid, line: GridLine, top: GridLine, usual: (peers: GridLine[]) => number): number {
  const behind = (best: number) => Math.max(0, best - usual(line.peers));
  if (standingOf(grid, line)?.isInner && !standingOf(grid, top)?.isInner) return 2 * behind(usual(top.peers));
  if (likenessOf(grid, line, top) >= 0.6) return -0.5 * behind(usual(top.peers));
  return 0.7 * behind(Math.min(usual(top.peers), LIFTED_TO));
}

/** A column's possible values in one row, likeliest first. Cells that read the same add their chances. */
function answersFor(
  grid: Grid,
  place: RowPlace,
  column: Column,
  before: Answer | undefined,
  blankBias: number,
): Answer[] {
  const { kind, choices = [] } = column;
  const question =
    kind === "choice" ? choiceQuestion(grid, place, choices) : cellQuestion(grid, place, { ...column, kind });
  const answers = new Map<Scalar, Answer>();
  let total = 0;
  for (const { option, chance } of rank(column.ranker, question, SHORTLIST)) {
    const cell = question.cells[option];
    const isCarried = !cell && kind !== "choice" && option !== question.none;
    const value =
      (kind === "choice" ? choices[option] : cell ? writeCell(grid, column, cell) : isCarried ? before?.value : null) ??
      null;
    const answer = answers.get(value) ?? { value, chance: 0, cell: isCarried ? before?.cell : cell, isCarried };
    const weight = option === question.none ? chance * Math.exp(blankBias) : chance;
    answer.chance += weight;
    total += weight;
    answers.set(value, answer);
  }
  return [...answers.values()]
    .map((answer) => ({ ...answer, chance: answer.chance / total }))
    .sort((a, b) => b.chance - a.chance);
}

const sharesWords = (a: Answer, b: Answer) =>
  !a.isCarried && !b.isCarried && a.cell?.runs[0].some((token) => b.cell?.runs[0].includes(token));

/** One answer a column, the surest first, so that a doubtful column does not take the words of another. */
function settle(options: Answer[][]): Answer[] {
  const chosen: Answer[] = [];
  for (const at of [...options.keys()].sort((a, b) => options[b][0].chance - options[a][0].chance)) {
    const isFree = (answer: Answer) => answer.chance > 0.9 || !chosen.some((other) => sharesWords(answer, other));
    chosen[at] = options[at].find(isFree) ?? options[at][0];
  }
  return chosen;
}

function cellEvidence(grid: Grid, { cell, isCarried, value }: Answer): Pick<Evidence, "page" | "box" | "reasons"> {
  if (!cell)
    return {
      page: null,
      box: null,
      reasons: [
        value === null ? "Nothing in this row fits the column." : "The row is like labelled rows with this value.",
      ],
    };
  const [first] = cell.runs[0];
  const heading = headingOver(grid, first);
  const reasons = [
    isCarried && "It is carried down from the row above.",
    heading !== "" && `It stands under the heading “${heading}”.`,
    cell.runs.length > 1 && `It is wrapped over ${cell.runs.length} lines.`,
    cell.negated && "Amounts in this place are labelled as negative.",
  ];
  return {
    ...sourceOf(first.phrase.line.page, cell.runs.flat()),
    reasons: reasons.filter((each) => typeof each === "string"),
  };
}

function withValue(holder: Json, [name, ...rest]: string[], value: Json): Json {
  if (name === undefined) return value;
  const object = isJsonObject(holder) ? holder : {};
  return { ...object, [name]: withValue(Object.hasOwn(object, name) ? object[name] : null, rest, value) };
}

const under = (prefix: string, details: Found["details"]) =>
  Object.entries(details).map(([pointer, evidence]) => [prefix + pointer, evidence] as const);

const detailsOf = (rows: FoundRow[], names: string[] = []) =>
  Object.fromEntries(rows.flatMap((row, at) => under(toPointer([...names, at]), row.details)));

const madeBy = ({ learnedFrom }: TableModel) => (learnedFrom.found > 0 ? "learned" : "names");

function findRows(grid: Grid, model: TableModel, chances = rowChances(grid, model)): FoundRow[] {
  const { columns, settings } = model;
  const by = madeBy(model);
  const rows: FoundRow[] = [];
  let before: Answer[] = [];
  for (const place of placeRows(
    grid,
    grid.lines.filter(({ index }) => chances[index] >= settings.rowThreshold),
  )) {
    const answers = settle(
      columns.map((column, at) => answersFor(grid, place, column, before[at], settings.blankBias)),
    );
    if (answers.every(({ value, isCarried }) => value === null || isCarried)) continue;
    const { line } = place;
    const words = answers.flatMap(({ cell, isCarried }) => (cell && !isCarried ? cell.runs.flat() : []));
    const source = sourceOf(line.page, [
      line.tokens[0],
      ...words.filter(({ phrase }) => phrase.line.page === line.page),
    ]);
    const row: FoundRow = { line, value: null, details: { "": { confidence: chances[line.index], ...source, by } } };
    for (const [at, answer] of answers.entries()) {
      row.value = withValue(row.value, columns[at].names, answer.value);
      row.details[toPointer(columns[at].names)] = {
        confidence: chances[line.index] * answer.chance,
        ...cellEvidence(grid, answer),
        by,
      };
    }
    rows.push(row);
    before = answers;
  }
  for (const { names, table } of model.lists) {
    const inner = findRows(grid, table);
    for (const [at, row] of rows.entries()) {
      const own = inner.filter(
        ({ line }) => line.index >= row.line.index && line.index < (rows[at + 1]?.line.index ?? Infinity),
      );
      row.value = withValue(
        row.value,
        names,
        own.map(({ value }) => value),
      );
      Object.assign(row.details, detailsOf(own, names));
    }
  }
  return rows;
}

/** A table's rows, less any that begin at the `known` lines. The whole's confidence is that no row is missing or spare. */
export function findTable(model: TableModel, pages: Page[], known: GridLine[] = []): Found {
  const grid = gridOf(pages);
  const chances = rowChances(grid, model);
  for (const { index } of known) chances[index] = 1;
  const all = findRows(grid, model, chances);
  const starts = new Set(all.map(({ line }) => line.index));
  const rows = all.filter(({ line }) => !known.includes(line));
  const confidence = chances.reduce((least, chance, at) => Math.min(least, starts.has(at) ? chance : 1 - chance), 1);
  const whole: Evidence = { confidence, page: rows[0]?.line.page.number ?? null, box: null, by: madeBy(model) };
  const headings = uniq(rows.flatMap(({ line }) => line.heading?.line ?? []));
  const nearly = grid.lines.filter(({ index }) => !starts.has(index) && chances[index] > WORTH_A_LOOK);
  return {
    value: rows.map(({ value }) => value),
    details: { "": whole, ...detailsOf(rows) },
    alternatives: [...headings, ...nearly].map(({ page, tokens }) => sourceOf(page, tokens)),
  };
}
