import { countBy, sumBy } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { TABLE_DEFAULTS } from "@/lib/config/table-settings";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type TrainingExample, trainRanker } from "@/lib/learning/ranker/train";
import type { ListField } from "@/lib/schema/schema";
import { valueAt } from "@/lib/values/json";
import { headingOver } from "./cells";
import { columnOf, type LabelledCell, partsOf, withWriting } from "./columns";
import { layoutsOf } from "./layouts";
import { priorsOf } from "./priors";
import type { TableModel } from "./table-model";
import {
  align,
  columnExamples,
  remainderChances,
  rowExamples,
  rowsOf,
  slotExamples,
  type TableExample,
  withoutHeadings,
} from "./training-examples";

/** How far the labels may move a weight from what the names of the columns suggest. */
const DEVIATION = 0.9;
/** The same for slots, of which the names suggest nothing. */
const SLOT_DEVIATION = 1.35;
const NO_PRIOR: Ranker = { features: [], weights: [] };
/** Fewer training examples than this get more room each, or they could not outweigh the names. */
const FEW_EXAMPLES = 100;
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
  const train = (examples: TrainingExample[], prior: Ranker, rounds: number, deviation = DEVIATION) =>
    examples.length === 0
      ? prior
      : trainRanker(examples, {
          prior,
          deviationOf: () => deviation * flexibility * Math.max(1, (FEW_EXAMPLES / examples.length) ** 0.25),
          rounds,
          negatives: 8,
        });

  return {
    rows: train([...documents, ...headless].flatMap(rowExamples), priors.rows, 1),
    mostLift: Math.max(0, Math.log((withRows + 3) / (documents.length - withRows + 0.5))),
    remainders: remainderChances(documents),
    layouts: layoutsOf(documents.flatMap(({ rows }) => rows.map(({ line }) => line))),
    columns: columns.map((column, at) => {
      const { examples, variations } = columnExamples(column, documents, headless, settings.rowsPerDocument);
      const ranker = train([...examples, ...variations], priors.cells[at], column.kind === "text" ? 3 : 2);
      const cells = examples.flatMap(({ pair }) => pair ?? []);
      const bySlot = column.kind === "text" ? slotExamples(column, documents, settings.rowsPerDocument) : [];
      const slots = bySlot.some(({ answers }) => answers.length > 0)
        ? train(bySlot, NO_PRIOR, 1, SLOT_DEVIATION)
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
