import type { SettledRow } from "./answers";
import { placeRows } from "./cells";
import type { Grid } from "./grid-types";
import { groupColumn, groupRows, groupsOf, rowsNamed, titleAnswer } from "./groups";
import type { Guide } from "./guide";
import { fillImplied } from "./implied-cells";
import { placementOf } from "./placement";
import { readAcross } from "./read-across";
import { type RowChances, rowChances } from "./row-chances";
import { settleCells } from "./settle-cells";
import type { TableModel } from "./table-model";

/** By how much the headings must name an inner list's columns better than the outer one's, for that to be of groups. */
const NAMED_BETTER = 0.1;

/** A row must be this sure to stand with no figure among rows that have them. */
const SURE = 0.8;

function withoutStrays(rows: SettledRow[]): SettledRow[] {
  const hasFigure = ({ answers }: SettledRow) => answers.some(({ cell, isCarried }) => cell?.span && !isCarried);
  const mostHave = rows.filter(hasFigure).length * 2 >= rows.length;
  return rows.filter((row) => !mostHave || hasFigure(row) || row.confidence > SURE);
}

/** One row for each line that begins one, with the rows of its lists that stand between it and the next. */
function rowsByLine(grid: Grid, model: TableModel, { chances, familiarity }: RowChances): SettledRow[] {
  const starts = grid.lines.filter(({ index }) => chances[index] >= model.settings.rowThreshold);
  const filled = settleCells(grid, placeRows(grid, starts), model)
    .map((answers, at): SettledRow => {
      const line = starts[at];
      return { line, confidence: chances[line.index] * familiarity, answers, lists: [] };
    })
    .filter(({ answers }) => answers.some(({ value, isCarried }) => value !== null && !isCarried));
  const rows = model.guide ? withoutStrays(filled) : filled;
  fillImplied(grid, rows, model);
  for (const { table } of model.lists) {
    const inner = settleRows(grid, table);
    for (const [at, row] of rows.entries()) {
      const end = rows[at + 1]?.line.index ?? Infinity;
      row.lists.push(inner.filter(({ line }) => line.index >= row.line.index && line.index < end));
    }
  }
  return rows;
}

/** The rows with the title of their group in its column, if the schema has one. The other columns are sought without it. */
function withTitles(grid: Grid, model: TableModel, guide: Guide, chances: RowChances): SettledRow[] {
  const placement = placementOf(grid, guide);
  const rows = rowsByLine(grid, model, chances);
  // A title may have been taken for a cell of the very column that it is to fill.
  const onTheirLines = rows.map((row) => ({
    ...row,
    answers: row.answers.filter(({ cell }) => (cell?.runs[0][0].phrase.line.index ?? 0) >= row.line.index),
  }));
  const groups = groupsOf(placement, onTheirLines);
  const at = groupColumn(placement, groups);
  if (at < 0) {
    const named = new Set(rowsNamed(placement, groups).map(({ line }) => line));
    return rows.filter(({ line }) => named.has(line));
  }
  const others = {
    ...model,
    columns: model.columns.toSpliced(at, 1),
    guide: { ...guide, columns: guide.columns.toSpliced(at, 1) },
  };
  return groupsOf(placement, rowsByLine(grid, others, rowChances(grid, others))).flatMap((group) => {
    const title = titleAnswer(grid, model.columns[at], group);
    return group.rows.map((row) => ({ ...row, answers: row.answers.toSpliced(at, 0, title) }));
  });
}

/** Whether the printed table is that of the one list within the schema's rows, which are then its groups. */
function isOfGroups(grid: Grid, guide: Guide, { lists }: TableModel): boolean {
  const inner = lists.length === 1 && lists[0].table.guide;
  const named = (each: Guide) => placementOf(grid, each).best?.named ?? 0;
  return !!inner && named(inner) > named(guide) + NAMED_BETTER;
}

/** A table's rows. Labels teach where a group's title stands, and without them the table's shape must tell. */
export function settleRows(grid: Grid, model: TableModel, chances = rowChances(grid, model)): SettledRow[] {
  const { guide, readsAcross, learnedFrom, columns, lists } = model;
  const across = readsAcross ? readAcross(grid, model) : [];
  if (across.length > 0) return across;
  if (!guide || learnedFrom.labelled > 0) return rowsByLine(grid, model, chances);
  if (!isOfGroups(grid, guide, model)) return withTitles(grid, model, guide, chances);
  const { table } = lists[0];
  const groups = groupsOf(placementOf(grid, table.guide ?? guide), settleRows(grid, table));
  return groupRows(placementOf(grid, guide), columns, groups);
}
