import { uniq } from "es-toolkit";
import { sourceOf } from "@/lib/documents/geometry";
import type { Evidence, Page } from "@/lib/documents/page";
import { type Found, withFlags } from "@/lib/learning/found";
import { isJsonObject, type Json, toPointer } from "@/lib/values/json";
import type { Answer, SettledRow } from "./answers";
import { headingOver } from "./cells";
import { gridOf } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { rowChances } from "./row-chances";
import { settleRows } from "./settle-rows";
import type { TableModel } from "./table-model";

type FoundRow = { value: Json; details: Found["details"] };

const WORTH_A_LOOK = 0.1;
function cellEvidence(
  grid: Grid,
  { cell, isCarried, value, reason }: Answer,
): Pick<Evidence, "page" | "box" | "reasons"> {
  if (!cell)
    return {
      page: null,
      box: null,
      reasons: [
        reason ??
          (value === null ? "Nothing in this row fits the column." : "The row is like labelled rows with this value."),
      ],
    };
  const [first] = cell.runs[0];
  const heading = headingOver(grid, first);
  const reasons = [
    isCarried && "It is carried down from the row above.",
    reason ?? (heading !== "" && `It stands under the heading “${heading}”.`),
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

function foundRow(grid: Grid, model: TableModel, { line, confidence, answers, lists }: SettledRow): FoundRow {
  const by = madeBy(model);
  const words = answers.flatMap(({ cell, isCarried, reason }) =>
    cell && !isCarried && !reason ? cell.runs.flat() : [],
  );
  const source = sourceOf(line.page, [line.tokens[0], ...words.filter(({ phrase }) => phrase.line.page === line.page)]);
  const row: FoundRow = { value: null, details: { "": { confidence, ...source, by } } };
  for (const [at, { names }] of model.columns.entries()) {
    const answer = answers[at];
    row.value = withValue(row.value, names, answer.value);
    const evidence: Evidence = { confidence: confidence * answer.chance, ...cellEvidence(grid, answer), by };
    row.details[toPointer(names)] = withFlags(evidence, answer.doubts ?? []);
  }
  for (const [at, { names, table }] of model.lists.entries()) {
    const own = (lists[at] ?? []).map((inner) => foundRow(grid, table, inner));
    const values = own.map(({ value }) => value);
    row.value = withValue(row.value, names, values);
    Object.assign(row.details, detailsOf(own, names));
  }
  return row;
}

/** A table's rows, less any that begin at the `known` lines. The whole's confidence is that no row is missing or spare. */
export function findTable(model: TableModel, pages: Page[], known: GridLine[] = []): Found {
  const grid = gridOf(pages, { asRead: !model.guide });
  const { chances, familiarity } = rowChances(grid, model);
  for (const { index } of known) chances[index] = 1;
  const all = settleRows(grid, model, { chances, familiarity });
  const starts = new Set(all.map(({ line }) => line.index));
  const rows = all.filter(({ line }) => !known.includes(line));
  const confidence = chances.reduce(
    (least, chance, at) => Math.min(least, starts.has(at) ? chance : 1 - chance),
    familiarity,
  );
  const whole: Evidence = { confidence, page: rows[0]?.line.page.number ?? null, box: null, by: madeBy(model) };
  const headings = uniq(rows.flatMap(({ line }) => line.heading?.line ?? []));
  const nearly = grid.lines.filter(({ index }) => !starts.has(index) && chances[index] > WORTH_A_LOOK);
  const found = rows.map((row) => foundRow(grid, model, row));
  return {
    value: found.map(({ value }) => value),
    details: { "": whole, ...detailsOf(found) },
    alternatives: nearly.map(({ page, tokens }) => sourceOf(page, tokens)),
    headings: headings.map(({ page, tokens }) => sourceOf(page, tokens)),
  };
}
