import { clamp, countBy, sumBy } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { TABLE_DEFAULTS } from "@/lib/config/table-settings";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type TrainingExample, trainRanker } from "@/lib/learning/ranker/train";
import { definitionOf } from "@/lib/learning/registry/registry";
import { PARTICULAR_TO_TABLES } from "@/lib/learning/registry/table-features";
import type { ListField } from "@/lib/schema/schema";
import { valueAt } from "@/lib/values/json";
import { headingOver } from "./cells";
import { type LabelledCell, partsOf, withWriting } from "./columns";
import { layoutsOf } from "./layouts";
import { outlineOf } from "./outline";
import { cellPrior, rowPrior } from "./priors";
import { readAcross } from "./read-across";
import type { TableModel } from "./table-model";
import {
  type Aligned,
  align,
  columnExamples,
  remainderChances,
  rowExamples,
  rowsOf,
  slotExamples,
  type TableExample,
  withoutHeadings,
} from "./training-examples";

/** How far the labels may move a weight from its prior. */
const DEVIATION = 0.95;
/** Fewer documents than this show too few layouts to move far the weights that all layouts share. */
const VARIED = { documents: 14, leastShare: 0.6 };

function deviationFor(documents: number): (feature: number) => number {
  const shared = DEVIATION * clamp(Math.sqrt(documents / VARIED.documents), VARIED.leastShare, 1);
  return (feature) => (PARTICULAR_TO_TABLES.has(definitionOf(feature, "table").name) ? DEVIATION : shared);
}

/** The same for slots, which have no prior. */
const slotDeviation = () => 1.35;
const NO_PRIOR: Ranker = { features: [], weights: [] };
/** Fewer training examples than this get more room each, or they could not outweigh the names. */
const FEW_EXAMPLES = 100;
/** Whoever asks for a table with no labels has nearly always brought a document that holds it. */
const UNTAUGHT_LIFT = 3.5;
const BLANK_BIAS = { never: -30, rarely: -1.5, balanced: 0, readily: 1.5 };

function usualHeadings(cells: LabelledCell[]): string[] {
  const counts = countBy(cells, ({ grid, cell }) => ` ${headingOver(grid, cell.runs[0][0])}`);
  const usual = Object.entries(counts).filter(([text, count]) => text.trim() && count > cells.length / 12);
  return usual
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4)
    .map(([text]) => text.trim());
}

/** Whether reading tables across gives as many rows as the labels have, wherever it gives any. */
function bearsOutShapes(documents: Aligned[], model: TableModel): boolean {
  const counts = documents.map(({ grid, labelled }) => ({ labelled, read: readAcross(grid, model).length }));
  const tried = counts.filter(({ read }) => read > 0);
  return documents.length === 0 || tried.filter(({ labelled, read }) => read === labelled).length * 2 > tried.length;
}

const tableSettingsIn = ({ table, blanks = "balanced" }: LearnerSettings): TableModel["settings"] => ({
  ...TABLE_DEFAULTS,
  ...table,
  blankBias: BLANK_BIAS[blanks],
});

/** The model under the settings that training does not depend on. */
export const adjustTable = (model: TableModel, settings: LearnerSettings): TableModel => ({
  ...model,
  settings: tableSettingsIn(settings),
  lists: model.lists.map(({ names, table }) => ({ names, table: adjustTable(table, settings) })),
});

/** With no examples it gives the table that the names of the columns suggest. */
export function learnTable(given: {
  field: ListField;
  examples: TableExample[];
  settings: LearnerSettings;
}): TableModel {
  const { flexibility = 1 } = given.settings;
  const settings = tableSettingsIn(given.settings);
  const { lists } = partsOf(given.field.item);
  const { columns, guide } = outlineOf(
    given.field,
    given.examples.flatMap(({ value }) => rowsOf(value)),
  );
  const documents = given.examples.map((example) => align(example, columns, guide));
  const headless = documents
    .flatMap((each, at) => withoutHeadings(each, given.examples[at]))
    .map((each) => align(each, columns, guide));
  const withRows = documents.filter(({ labelled }) => labelled > 0).length;
  const train = (
    examples: TrainingExample[],
    prior: Ranker,
    rounds: number,
    deviationOf = deviationFor(documents.length),
  ) =>
    examples.length === 0
      ? prior
      : trainRanker(examples, {
          prior,
          deviationOf: (feature) =>
            deviationOf(feature) * flexibility * Math.max(1, (FEW_EXAMPLES / examples.length) ** 0.25),
          rounds,
          negatives: 8,
        });

  const model: TableModel = {
    guide,
    rows: train([...documents, ...headless].flatMap(rowExamples), rowPrior(guide.columns), 1),
    mostLift:
      documents.length === 0
        ? UNTAUGHT_LIFT
        : Math.max(0, Math.log((withRows + 3) / (documents.length - withRows + 0.5))),
    remainders: remainderChances(documents),
    layouts: layoutsOf(documents.flatMap(({ rows }) => rows.map(({ line }) => line))),
    columns: columns.map((column, at) => {
      const { examples, variations } = columnExamples({ ...column, at }, documents, headless, settings.rowsPerDocument);
      const ranker = train(
        [...examples, ...variations],
        cellPrior(guide.columns, at, column),
        column.kind === "text" ? 3 : 2,
      );
      const cells = examples.flatMap(({ pair }) => pair ?? []);
      const bySlot = column.kind === "text" ? slotExamples({ ...column, at }, documents, settings.rowsPerDocument) : [];
      const slots = bySlot.some(({ answers }) => answers.length > 0)
        ? train(bySlot, NO_PRIOR, 1, slotDeviation)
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
  return { ...model, readsAcross: bearsOutShapes(documents, model) };
}
