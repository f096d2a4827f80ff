import { uniq } from "es-toolkit";
import { sourceOf } from "@/lib/documents/geometry";
import type { Evidence, Page } from "@/lib/documents/page";
import { type Found, withFlags } from "@/lib/learning/found";
import { isJsonObject, type Json, toPointer } from "@/lib/values/json";
import { headingOver, placeRows } from "./cells";
import { gridOf } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { rowChances } from "./row-chances";
import { type Answer, settleCells } from "./settle-cells";
import type { TableModel } from "./table-model";

type FoundRow = { line: GridLine; value: Json; details: Found["details"] };

const WORTH_A_LOOK = 0.1;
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

function findRows(grid: Grid, model: TableModel, { chances, familiarity } = rowChances(grid, model)): FoundRow[] {
  const { columns, settings } = model;
  const by = madeBy(model);
  const rows: FoundRow[] = [];
  const places = placeRows(
    grid,
    grid.lines.filter(({ index }) => chances[index] >= settings.rowThreshold),
  );
  for (const [index, answers] of settleCells(grid, places, model).entries()) {
    if (answers.every(({ value, isCarried }) => value === null || isCarried)) continue;
    const { line } = places[index];
    const confidence = chances[line.index] * familiarity;
    const words = answers.flatMap(({ cell, isCarried }) => (cell && !isCarried ? cell.runs.flat() : []));
    const source = sourceOf(line.page, [
      line.tokens[0],
      ...words.filter(({ phrase }) => phrase.line.page === line.page),
    ]);
    const row: FoundRow = { line, value: null, details: { "": { confidence, ...source, by } } };
    for (const [at, answer] of answers.entries()) {
      row.value = withValue(row.value, columns[at].names, answer.value);
      const evidence: Evidence = { confidence: confidence * answer.chance, ...cellEvidence(grid, answer), by };
      row.details[toPointer(columns[at].names)] = withFlags(evidence, answer.doubts ?? []);
    }
    rows.push(row);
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
  const { chances, familiarity } = rowChances(grid, model);
  for (const { index } of known) chances[index] = 1;
  const all = findRows(grid, model, { chances, familiarity });
  const starts = new Set(all.map(({ line }) => line.index));
  const rows = all.filter(({ line }) => !known.includes(line));
  const confidence = chances.reduce(
    (least, chance, at) => Math.min(least, starts.has(at) ? chance : 1 - chance),
    familiarity,
  );
  const whole: Evidence = { confidence, page: rows[0]?.line.page.number ?? null, box: null, by: madeBy(model) };
  const headings = uniq(rows.flatMap(({ line }) => line.heading?.line ?? []));
  const nearly = grid.lines.filter(({ index }) => !starts.has(index) && chances[index] > WORTH_A_LOOK);
  return {
    value: rows.map(({ value }) => value),
    details: { "": whole, ...detailsOf(rows) },
    alternatives: nearly.map(({ page, tokens }) => sourceOf(page, tokens)),
    headings: headings.map(({ page, tokens }) => sourceOf(page, tokens)),
  };
}
