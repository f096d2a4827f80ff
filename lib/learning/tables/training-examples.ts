import { groupBy, mapValues, uniq } from "es-toolkit";
import { hashValue } from "@/lib/hash";
import type { Example } from "@/lib/learning/found";
import type { TrainingExample } from "@/lib/learning/ranker/train";
import { remember } from "@/lib/learning/spans/tokenized-doc";
import { isBlank, type Json, type Scalar, valueAt } from "@/lib/values/json";
import { similarity } from "@/lib/values/text";
import { alignRows } from "./align-rows";
import { disguised } from "./cell-features";
import { type CellCandidate, placeRows, type RowPlace } from "./cells";
import { choiceQuery } from "./choice-query";
import { type Column, cellKeys, type LabelledCell, labelKeys } from "./columns";
import { gridOf } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import type { Guide } from "./guide";
import { guidedCellQuery } from "./guided-cell-features";
import { guidedRowQuery } from "./guided-row-features";
import { remaindersOf } from "./nesting";
import { type Placement, placementOf } from "./placement";
import { slotQuery } from "./slots";

/** `isPartial`: the rows are the table's first few, so the lines after them teach nothing. */
export type TableExample = Example & { isPartial?: boolean };

type LabelledRow = RowPlace & { row: Json; before: Json };
export type Aligned = { grid: Grid; placement: Placement; rows: LabelledRow[]; labelled: number; isPartial: boolean };

/** OCR and labellers both slip, so a text this close to a label is taken to be it. */
const CLOSE_ENOUGH = 0.8;
/** Lines that look alike teach the same thing. */
const LINES_OF_A_KIND = 5;
/** Aligning takes time for each row and line, and the rest of a longer table teaches nothing new. */
const MOST_ROWS = 300;

export const rowsOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

function evenlySpaced<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);
}

export function align(example: TableExample, columns: Column[], guide: Guide): Aligned {
  const grid = gridOf(example.pages);
  const labels = rowsOf(example.value).slice(0, MOST_ROWS);
  const isPartial = example.isPartial || labels.length < rowsOf(example.value).length;
  const key = hashValue([columns.map(({ names, kind }) => [names, kind]), JSON.stringify(labels)]);
  const rows = remember(grid.doc, `rows ${key}`, () => {
    const found = alignRows(grid, columns, labels).flatMap((line, at) => (line ? { line, row: labels[at] } : []));
    found.sort((a, b) => a.line.index - b.line.index);
    const last = found.at(-1)?.line;
    const next = isPartial && last?.peers[last.amongPeers + 1];
    const places = placeRows(grid, [...found.map(({ line }) => line), ...(next ? [next] : [])]);
    return found.map(({ row }, at) => ({ ...places[at], row, before: found[at - 1]?.row ?? null }));
  });
  return { grid, placement: placementOf(grid, guide), rows, labelled: labels.length, isPartial };
}

/** The same document with its table's headings lost, as on a continuation page or in a poor scan. */
export function withoutHeadings({ grid, rows }: Aligned, example: TableExample): TableExample[] {
  const lost = uniq(rows.flatMap(({ line }) => line.heading?.line ?? []));
  const pages = remember(grid.doc, `without ${lost.map(({ index }) => index)}`, () =>
    grid.doc.pages.map((page) => ({
      ...page,
      lines: page.lines.filter((_, at) => !lost.some((line) => line.page === page && line.onPage === at)),
    })),
  );
  return lost.length > 0 ? [{ ...example, pages }] : [];
}

export function rowExamples({ grid, placement, rows, labelled, isPartial }: Aligned): TrainingExample[] {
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
    ...evenlySpaced(
      peers.filter((line) => starts.has(line)),
      LINES_OF_A_KIND * 2,
    ).map((line) => ({ query: guidedRowQuery(placement, line), answers: [[0]] })),
    ...evenlySpaced(
      peers.filter((line) => !starts.has(line)),
      LINES_OF_A_KIND,
    )
      .filter(isKnown)
      .map((line) => ({ query: guidedRowQuery(placement, line), answers: [] })),
  ]);
}

export function remainderChances(documents: Aligned[]): Record<string, number> {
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

function matchingCells(column: Column, cells: CellCandidate[], label: Json): number[] {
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

type CellExample = TrainingExample & { query: { cells: (CellCandidate | undefined)[] }; pair?: LabelledCell };

/** A column and its place among the table's. */
type Sought = Column & { at: number };

export function cellExample(placement: Placement, place: LabelledRow, column: Sought): CellExample[] {
  const { grid } = placement;
  const label = valueAt(place.row, column.names);
  if (column.kind === "choice") {
    const option = (column.choices ?? []).findIndex((choice) => String(choice) === String(label));
    return [
      { query: choiceQuery(grid, place, column.choices ?? [], placement), answers: option < 0 ? [] : [[option]] },
    ];
  }
  const query = guidedCellQuery(placement, place, column.at, { ...column, kind: column.kind });
  if (isBlank(label)) return [{ query, answers: [] }];
  const key = `answers ${placement.key} ${column.kind} ${column.negates} ${place.from} ${place.line.index} ${place.to} ${label}`;
  const options = remember(grid.doc, key, () => matchingCells(column, query.cells, label));
  if (options.length > 0)
    return [{ query, answers: [options], pair: { grid, cell: query.cells[options[0]], label: label as Scalar } }];
  return label === valueAt(place.before, column.names) ? [{ query, answers: [[query.carried]] }] : [];
}

/** `examples` are of the rows as they stand; `variations` show some again with less to go by, as new layouts will. */
export function columnExamples(column: Sought, documents: Aligned[], headless: Aligned[], rowsPerDocument: number) {
  const from = (all: Aligned[], most: number) =>
    all.flatMap(({ grid, placement, rows }) => {
      const chosen = uniq([...evenlySpaced(rows, most), ...rows.filter(({ line }) => remaindersOf(grid).has(line))]);
      return chosen.flatMap((place) => cellExample(placement, place, column));
    });
  const examples = from(documents, rowsPerDocument);
  const halved = column.kind === "choice" ? [] : examples.filter((_, at) => at % 2 === 0);
  return {
    examples,
    variations: [...halved.map((each) => ({ ...each, query: disguised(each.query) })), ...from(headless, 2)],
  };
}

/** Which slot of a row's first line holds a column: once with the headings and once without. */
export function slotExamples(column: Sought, documents: Aligned[], rowsPerDocument: number): TrainingExample[] {
  return documents.flatMap(({ grid, placement, rows }) => {
    const whole = rows.filter(({ line }) => !remaindersOf(grid).has(line));
    return evenlySpaced(whole, rowsPerDocument).flatMap((place) =>
      cellExample(placement, place, column).flatMap(({ query: { cells }, answers }) => {
        const query = slotQuery(grid, place.line);
        const starts = answers.flat().map((option) => cells[option]?.runs[0][0]);
        const found = query.slots.flatMap(({ tokens }, at) =>
          tokens.some((token) => starts.includes(token)) ? at : [],
        );
        if (found.length === 0 && starts.length > 0) return [];
        // No slot must be likelier than a wrong one, or a table without the column would have its nearest taken for it.
        const example = { query, answers: found.length > 0 ? [found] : [], noneWeight: 1 };
        return [example, { ...example, query: disguised(query) }];
      }),
    );
  });
}
