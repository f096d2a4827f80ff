import { countBy, groupBy, mapValues, sumBy, uniq } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { TABLE_DEFAULTS } from "@/lib/config/table-settings";
import { hashValue } from "@/lib/hash";
import type { Example } from "@/lib/learning/found";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type Lesson, trainRanker } from "@/lib/learning/ranker/train";
import { remember } from "@/lib/learning/spans/sheet";
import type { ListField } from "@/lib/schema/schema";
import { isBlank, type Json, valueAt } from "@/lib/values/json";
import { similarity } from "@/lib/values/text";
import { alignRows } from "./align-rows";
import { cellQuestion, disguised } from "./cell-features";
import { type Cell, headingOver, placeRows, type RowPlace } from "./cells";
import { choiceQuestion } from "./choice-question";
import { type Column, cellKeys, columnOf, type LabelledCell, labelKeys, partsOf, withWriting } from "./columns";
import { type Grid, type GridLine, gridOf } from "./grid";
import { remaindersOf } from "./nesting";
import { priorsOf } from "./priors";
import { rowQuestion } from "./row-features";

export type TableModel = {
  rows: Ranker;
  /** The log of the odds that a document has any rows: how far its lines' scores may be raised to find some. */
  mostLift: number;
  /** By the key of its headings: the chance that the rest of a row cut by a page break is labelled as a row. */
  remainders: Record<string, number>;
  columns: (Column & { ranker: Ranker; headings: string[] })[];
  /** Lists within a row are tables of their own, whose rows go to the row above them. */
  lists: { names: string[]; table: TableModel }[];
  settings: typeof TABLE_DEFAULTS & { blankBias: number };
  /** How many labelled rows there were, and how many of them were found on the page. */
  learnedFrom: { labelled: number; found: number };
};

/** `isPartial`: the rows are the table's first few, so the lines after them teach nothing. */
export type TableExample = Example & { isPartial?: boolean };

type LabelledRow = RowPlace & { row: Json; before: Json };
type Aligned = { grid: Grid; rows: LabelledRow[]; labelled: number; isPartial: boolean };

/** OCR and labellers both slip, so a text this close to a label is taken to be it. */
const CLOSE_ENOUGH = 0.8;
/** Lines that look alike teach the same thing. */
const LINES_OF_A_KIND = 5;
/** Aligning takes time for each row and line, and the rest of a longer table teaches nothing new. */
const MOST_ROWS = 300;
/** How far the labels may move a weight from what the names of the columns suggest. */
const SPREAD = 0.9;
/** Fewer lessons than this get more room each, or they could not outweigh the names. */
const FEW_LESSONS = 100;
const BLANK_BIAS = { never: -30, rarely: -1.5, balanced: 0, readily: 1.5 };

const rowsOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

function spread<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);
}

function align(example: TableExample, columns: Column[]): Aligned {
  const grid = gridOf(example.pages);
  const labels = rowsOf(example.value).slice(0, MOST_ROWS);
  const isPartial = example.isPartial || labels.length < rowsOf(example.value).length;
  const key = hashValue([columns.map(({ names, kind }) => [names, kind]), JSON.stringify(labels)]);
  const rows = remember(grid.sheet, `rows ${key}`, () => {
    const found = alignRows(grid, columns, labels).flatMap((line, at) => (line ? { line, row: labels[at] } : []));
    found.sort((a, b) => a.line.index - b.line.index);
    const last = found.at(-1)?.line;
    const next = isPartial && last?.peers[last.amongPeers + 1];
    const places = placeRows(grid, [...found.map(({ line }) => line), ...(next ? [next] : [])]);
    return found.map(({ row }, at) => ({ ...places[at], row, before: found[at - 1]?.row ?? null }));
  });
  return { grid, rows, labelled: labels.length, isPartial };
}

function rowLessons({ grid, rows, labelled, isPartial }: Aligned): Lesson[] {
  if (rows.length * 2 < labelled) return [];
  const remainders = remaindersOf(grid);
  const starts = new Set(rows.map(({ line }) => line).filter((line) => !remainders.has(line)));
  const isKnown = (line: GridLine) => {
    if (remainders.has(line)) return false;
    // A line like the rows may be one that could not be aligned, or that is not labelled yet.
    if (isPartial || rows.length < labelled) if (line.peers.some((peer) => starts.has(peer))) return false;
    return !isPartial || line.index < (rows.at(-1)?.to ?? 0);
  };
  return uniq(grid.lines.map(({ peers }) => peers)).flatMap((peers) => [
    ...spread(
      peers.filter((line) => starts.has(line)),
      LINES_OF_A_KIND * 2,
    ).map((line) => ({ question: rowQuestion(grid, line), answers: [[0]] })),
    ...spread(
      peers.filter((line) => !starts.has(line)),
      LINES_OF_A_KIND,
    )
      .filter(isKnown)
      .map((line) => ({ question: rowQuestion(grid, line), answers: [] })),
  ]);
}

function remainderChances(documents: Aligned[]): TableModel["remainders"] {
  const seen = documents.flatMap(({ grid, rows, isPartial }) =>
    isPartial
      ? []
      : [...remaindersOf(grid)].map((line) => ({
          key: `${line.heading?.key}`,
          isRow: rows.some((row) => row.line === line),
        })),
  );
  return mapValues(
    groupBy(seen, ({ key }) => key),
    (all) => all.filter(({ isRow }) => isRow).length / (all.length + 0.5),
  );
}

function matchingCells(column: Column, cells: Cell[], label: Json): number[] {
  const wanted = labelKeys(column, label);
  const likeness = cells.map((cell) => {
    const keys = cellKeys(cell);
    if (keys.some((key) => wanted.includes(key))) return 1;
    return column.kind === "text" && Math.abs(keys[0].length - wanted[0].length) <= 2
      ? similarity(keys[0], wanted[0])
      : 0;
  });
  const best = Math.max(CLOSE_ENOUGH, ...likeness);
  return likeness.flatMap((each, option) => (each === best ? option : []));
}

type CellLesson = Lesson & { pair?: LabelledCell };

function cellLesson(grid: Grid, place: LabelledRow, column: Column): CellLesson[] {
  const label = valueAt(place.row, column.names);
  if (column.kind === "choice") {
    const option = (column.choices ?? []).findIndex((choice) => String(choice) === String(label));
    return [{ question: choiceQuestion(grid, place, column.choices ?? []), answers: option < 0 ? [] : [[option]] }];
  }
  const question = cellQuestion(grid, place, { ...column, kind: column.kind });
  if (isBlank(label)) return [{ question, answers: [] }];
  const key = `answers ${column.kind} ${column.negates} ${place.from} ${place.line.index} ${place.to} ${label}`;
  const options = remember(grid.sheet, key, () => matchingCells(column, question.cells, label));
  if (options.length > 0)
    return [{ question, answers: [options], pair: { grid, cell: question.cells[options[0]], label: String(label) } }];
  return label === valueAt(place.before, column.names) ? [{ question, answers: [[question.carried]] }] : [];
}

function usualHeadings(cells: LabelledCell[]): string[] {
  const counts = countBy(cells, ({ grid, cell }) => ` ${headingOver(grid, cell.runs[0][0])}`);
  const usual = Object.entries(counts).filter(([text, count]) => text.trim() && count > cells.length / 12);
  return usual
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4)
    .map(([text]) => text.trim());
}

/** With no examples it gives the table that the names of the columns suggest. */
export function learnTable(given: {
  field: ListField;
  examples: TableExample[];
  settings: LearnerSettings;
}): TableModel {
  const { table, flexibility = 1, blanks = "balanced" } = given.settings;
  const settings = { ...TABLE_DEFAULTS, ...table, blankBias: BLANK_BIAS[blanks] };
  const { values, lists } = partsOf(given.field.item);
  const labels = given.examples.flatMap(({ value }) => rowsOf(value));
  const columns = values.map((part) =>
    columnOf(
      part,
      labels.map((row) => valueAt(row, part.names)),
    ),
  );
  const priors = priorsOf(
    values.map(({ field }) => field),
    columns,
  );
  const documents = given.examples.map((example) => align(example, columns));
  const withRows = documents.filter(({ labelled }) => labelled > 0).length;
  const train = (lessons: Lesson[], prior: Ranker, rounds: number) =>
    lessons.length === 0
      ? prior
      : trainRanker(lessons, {
          prior,
          spreadOf: () => SPREAD * flexibility * Math.max(1, (FEW_LESSONS / lessons.length) ** 0.25),
          rounds,
          rivals: 8,
        });

  return {
    rows: train(documents.flatMap(rowLessons), priors.rows, 1),
    mostLift: Math.max(0, Math.log((withRows + 3) / (documents.length - withRows + 0.5))),
    remainders: remainderChances(documents),
    columns: columns.map((column, at) => {
      const lessons = documents.flatMap(({ grid, rows }) =>
        uniq([
          ...spread(rows, settings.rowsPerDocument),
          ...rows.filter(({ line }) => remaindersOf(grid).has(line)),
        ]).flatMap((place) => cellLesson(grid, place, column)),
      );
      const general =
        column.kind === "choice"
          ? []
          : lessons.filter((_, at) => at % 2 === 0).map((each) => ({ ...each, question: disguised(each.question) }));
      const ranker = train([...lessons, ...general], priors.cells[at], column.kind === "text" ? 3 : 2);
      const cells = lessons.flatMap(({ pair }) => pair ?? []);
      return { ...withWriting(column, cells, given.settings), ranker, headings: usualHeadings(cells) };
    }),
    lists: lists.map(({ names, field }) => {
      const examples = given.examples.map((each) => ({
        ...each,
        value: rowsOf(each.value).flatMap((row) => rowsOf(valueAt(row, names))),
      }));
      return { names, table: learnTable({ field, examples, settings: given.settings }) };
    }),
    settings,
    learnedFrom: {
      labelled: sumBy(documents, ({ labelled }) => labelled),
      found: sumBy(documents, ({ rows }) => rows.length),
    },
  };
}
