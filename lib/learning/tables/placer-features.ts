import { maxBy, meanBy, sumBy, uniq } from "es-toolkit";
import { conceptsAt } from "@/lib/learning/features/meanings";
import type { Sense } from "@/lib/learning/features/sense";
import { hashText, layerOf, type Query } from "@/lib/learning/ranker/query";
import type { TableFeature } from "@/lib/learning/registry/registry";
import { shapeOf } from "@/lib/learning/spans/terms";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import { ROLE, rolesOf } from "./arithmetic";
import { bucket, feature, onceEach, steps } from "./features";
import { SORT } from "./grid";
import type { Grid } from "./grid-types";
import { type HeadedTable, isYear, type PrintedColumn } from "./headed-tables";
import type { Match } from "./heading-match";

const MATCH_STEPS = [0.15, 0.35, 0.55, 0.75, 0.95];
const SHARES = [0.15, 0.5, 0.85];

const readsLeftward = onceEach((_: Grid, { head }: HeadedTable) =>
  head.some(({ tokens }) => tokens.some(({ term }) => /[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(term.text))),
);

const cellsOf = ({ sample }: HeadedTable, { cells }: PrintedColumn) =>
  sample.flatMap((line) => (cells.has(line) ? [cells.get(line) as Token[]] : []));
const textOf = (cell: Token[]) => cell.map(({ term }) => term.text).join(" ");

const yearOver = ({ heading }: PrintedColumn) =>
  heading
    .filter(isYear)
    .map(({ term }) => Number(term.core))
    .at(-1);

/** What each printed column holds, whatever is sought. */
const contentFeatures = onceEach((grid: Grid, table: HeadedTable): number[][] => {
  const { sorts, doc } = grid;
  const columns = table.columns.map((column) => {
    const cells = cellsOf(table, column).filter((cell) => cell.some(({ term }) => term.folded !== ""));
    const share = (test: (cell: Token[]) => boolean) => cells.filter(test).length / (cells.length || 1);
    const sortOf = (cell: Token[]) => {
      const words = cell.filter(({ term, index }) => sorts[index] === SORT.word && term.folded.length > 3).length;
      return words * 2 >= cell.length ? SORT.word : Math.max(...cell.map(({ index }) => sorts[index]));
    };
    const sort = maxBy(Object.values(SORT), (each) => share((cell) => sortOf(cell) === each)) as number;
    const letters = cells.length > 0 ? meanBy(cells, (cell) => sumBy(cell, ({ term }) => term.folded.length)) : 0;
    return { column, cells, share, sort, letters };
  });
  const ordered = readsLeftward(grid, table) ? columns.toReversed() : columns;
  const years = table.columns.flatMap((column) => yearOver(column) ?? []);
  return columns.map((own) => {
    const { column, cells, share, sort, letters } = own;
    const alike = ordered.filter((other) => other.sort === sort);
    const features = [
      feature("column sort", sort),
      feature("column letters", sort, bucket(letters, [1.5, 3, 5, 8, 14])),
      feature("column filled", bucket(cells.length / table.sample.length, SHARES)),
      feature("column nth", sort, Math.min(2, alike.indexOf(own))),
      feature("column nth from last", sort, Math.min(2, alike.length - 1 - alike.indexOf(own))),
      feature(
        "column longest",
        sort,
        alike.every((other) => other.letters <= letters),
      ),
    ];
    const note = (name: TableFeature, holds: boolean) => holds && features.push(feature(name));
    const year = yearOver(column);
    if (year && uniq(years).length > 1) features.push(feature("column of latest year", year === Math.max(...years)));
    const texts = cells.map(textOf);
    note(
      "column counts up",
      cells.length > 1 &&
        texts.filter((text, at) => parseInt(text, 10) === parseInt(texts[at - 1], 10) + 1).length >=
          0.7 * (cells.length - 1),
    );
    note("column repeats", cells.length > 2 && uniq(texts).length * 2 <= cells.length);
    for (const [at, mark] of [/%/, /\p{Sc}/u, /@/, /\d:\d\d/, /\d\s?[-–<>]\s?\d|[<>]/].entries())
      if (share((cell) => mark.test(textOf(cell))) > 0.5) features.push(feature("column mark", at));
    for (const each of [SORT.integer, SORT.decimal, SORT.date])
      if (share((cell) => cell.some(({ index }) => sorts[index] === each)) > 0.5)
        features.push(feature("column has", each));
    const roles = table.sample.flatMap((line) =>
      line.numbers
        .filter(({ last }) => column.cells.get(line)?.includes(doc.tokens[last]))
        .slice(-1)
        .map((span) => rolesOf(grid, line, span)),
    );
    for (const role of Object.values(ROLE))
      if (roles.filter((each) => each & role).length * 2 > cells.length)
        features.push(feature("column role", role, sort));
    const concepts = uniq(column.heading.flatMap(({ index }) => conceptsAt(doc)[index]));
    return [...features, ...concepts.map((concept) => feature("heading means", hashText(concept)))];
  });
});

/** Whether a column holds what a description gives as examples, or codes of their shape. */
const holdsExamples = (cells: Token[][], { quoted }: Sense) =>
  cells
    .map(textOf)
    .some((text) =>
      quoted.some((each) => foldText(each) === foldText(text) || (/\d/.test(each) && shapeOf(each) === shapeOf(text))),
    );

/** Which printed column is the schema's column `at`. `matches` has each heading's match with each of the schema's columns. */
export function placerQuery(
  grid: Grid,
  table: HeadedTable,
  { at, sense, matches, titles }: { at: number; sense: Sense; matches: Match[][]; titles: Match[] },
): Query {
  const count = table.columns.length;
  const bestOf = (field: number) => Math.max(...matches[field].map(({ score }) => score));
  const rivalAt = (column: number, field = at) =>
    Math.max(0, ...matches.map((own, other) => (other === field ? 0 : own[column].score)));
  // The columns whose headings leave no doubt show whether the headings are understood, and where the others lie.
  const anchors = matches.map((own, field) =>
    field === at
      ? -1
      : own.findIndex(({ score }, column) => score > 0.5 && score === bestOf(field) && score > rivalAt(column, field)),
  );
  const understood = bucket(
    anchors.filter((column) => column >= 0).length / Math.max(1, matches.length - 1),
    [0.01, 0.5],
  );
  const placeOf = (column: number) => (readsLeftward(grid, table) ? count - 1 - column : column);
  const [before, after] = [
    anchors.slice(0, at).findLast((each) => each >= 0),
    anchors.slice(at).find((each) => each >= 0),
  ];
  // As many columns may be left between two such as the schema has there.
  const from = anchors.findLastIndex((each, field) => field < at && each >= 0);
  const to = anchors.findIndex((each, field) => field > at && each >= 0);
  const [start, end] = [from < 0 ? -1 : placeOf(anchors[from]), to < 0 ? count : placeOf(anchors[to])];
  const leftOver = end - start === (to < 0 ? matches.length : to) - from ? start + at - from : -1;

  const describe = (column: number, features: number[]) => {
    if (column === count) {
      features.push(
        feature("no column", understood),
        feature("no column of", bucket(count / matches.length, [0.7, 1, 1.4])),
      );
      return;
    }
    const { named, explained, score } = matches[at][column];
    const [rival, place] = [rivalAt(column), placeOf(column)];
    const { heading } = table.columns[column];
    const isKnown = heading.some(({ index }) => conceptsAt(grid.doc)[index].length > 0);
    const drift = Math.abs((place + 0.5) / count - (at + 0.5) / matches.length);
    features.push(
      ...contentFeatures(grid, table)[column],
      ...steps("match", score, MATCH_STEPS),
      feature("match parts", bucket(named, [0.01, 0.5, 0.9]), bucket(explained, [0.01, 0.5, 0.9])),
      feature("match behind", bucket(bestOf(at) - score, [0.01, 0.15, 0.4]), score > 0),
      feature("match rival", bucket(rival - score, [-0.01, 0.01, 0.2, 0.5]), anchors.includes(column)),
      feature("match none", score > 0 ? -1 : understood, isKnown),
      feature("match table", titles[column].score > 0.5),
      feature("order drift", bucket(drift, [0.08, 0.2, 0.4])),
      feature("order after", before === undefined ? -1 : bucket(place - placeOf(before), [1, 2])),
      feature("order before", after === undefined ? -1 : bucket(placeOf(after) - place, [1, 2])),
    );
    if (place === leftOver) features.push(feature("left over", understood));
    if (holdsExamples(cellsOf(table, table.columns[column]), sense)) features.push(feature("holds example"));
  };
  return { size: count + 1, none: count, layers: [layerOf(count + 1, describe)] };
}
