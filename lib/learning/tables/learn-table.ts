import { countBy, sumBy } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { TABLE_DEFAULTS } from "@/lib/config/table-settings";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type Lesson, trainRanker } from "@/lib/learning/ranker/train";
import type { ListField } from "@/lib/schema/schema";
import { valueAt } from "@/lib/values/json";
import { headingOver } from "./cells";
import { type Column, columnOf, type LabelledCell, partsOf, withWriting } from "./columns";
import { type Layout, layoutsOf } from "./layouts";
import {
  align,
  columnLessons,
  remainderChances,
  rowLessons,
  rowsOf,
  slotLessons,
  type TableExample,
  withoutHeadings,
} from "./lessons";
import { priorsOf } from "./priors";

export type TableModel = {
  rows: Ranker;
  /** The log of the odds that a document has any rows: how far its lines' scores may be raised to find some. */
  mostLift: number;
  /** By the key of its headings: the chance that the rest of a row cut by a page break is labelled as a row. */
  remainders: Record<string, number>;
  layouts: Layout[];
  /** `slots` finds a column of text by its contents, for layouts whose headings say nothing. */
  columns: (Column & { ranker: Ranker; slots?: Ranker; headings: string[] })[];
  /** Lists within a row are tables of their own, whose rows go to the row above them. */
  lists: { names: string[]; table: TableModel }[];
  settings: typeof TABLE_DEFAULTS & { blankBias: number };
  /** How many labelled rows there were, and how many of them were found on the page. */
  learnedFrom: { labelled: number; found: number };
};

/** How far the labels may move a weight from what the names of the columns suggest. */
const SPREAD = 0.9;
/** The same for slots, of which the names suggest nothing. */
const SLOT_SPREAD = 1.35;
const NO_BELIEFS: Ranker = { features: [], weights: [] };
/** Fewer lessons than this get more room each, or they could not outweigh the names. */
const FEW_LESSONS = 100;
const BLANK_BIAS = { never: -30, rarely: -1.5, balanced: 0, readily: 1.5 };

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
  const headless = documents
    .flatMap((each, at) => withoutHeadings(each, given.examples[at]))
    .map((each) => align(each, columns));
  const withRows = documents.filter(({ labelled }) => labelled > 0).length;
  const train = (lessons: Lesson[], prior: Ranker, rounds: number, spread = SPREAD) =>
    lessons.length === 0
      ? prior
      : trainRanker(lessons, {
          prior,
          spreadOf: () => spread * flexibility * Math.max(1, (FEW_LESSONS / lessons.length) ** 0.25),
          rounds,
          rivals: 8,
        });

  return {
    rows: train([...documents, ...headless].flatMap(rowLessons), priors.rows, 1),
    mostLift: Math.max(0, Math.log((withRows + 3) / (documents.length - withRows + 0.5))),
    remainders: remainderChances(documents),
    layouts: layoutsOf(documents.flatMap(({ rows }) => rows.map(({ line }) => line))),
    columns: columns.map((column, at) => {
      const { lessons, variations } = columnLessons(column, documents, headless, settings.rowsPerDocument);
      const ranker = train([...lessons, ...variations], priors.cells[at], column.kind === "text" ? 3 : 2);
      const cells = lessons.flatMap(({ pair }) => pair ?? []);
      const bySlot = column.kind === "text" ? slotLessons(column, documents, settings.rowsPerDocument) : [];
      const slots = bySlot.some(({ answers }) => answers.length > 0)
        ? train(bySlot, NO_BELIEFS, 1, SLOT_SPREAD)
        : undefined;
      return { ...withWriting(column, cells, given.settings), ranker, slots, headings: usualHeadings(cells) };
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
