import { sumBy, uniq } from "es-toolkit";
import { conceptsAt } from "@/lib/learning/features/meanings";
import { hashText, layerOf, type Query } from "@/lib/learning/ranker/query";
import { bucket, COUNTS, feature, onceEach, steps } from "./features";
import { SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { tokensOf } from "./headed-tables";
import { isNamed, isOfOtherThings, type PlacedTable, type Placement, standingOfTable } from "./placement";
import { rowQuery } from "./row-features";
import { lastAmountOn, runRoleOf, SUMMARY, summaryOf } from "./summaries";

const STRENGTHS = [0.1, 0.25, 0.4, 0.6];

/** From 0 to 1: how many of the schema's columns that the table has are filled on a line, each with its kind of value. */
function filledOn({ grid, guide }: Placement, table: PlacedTable, line: GridLine, only?: string): number {
  let [filled, placed] = [0, 0.01];
  for (const [at, { kind }] of guide.columns.entries()) {
    if (only && kind !== only) continue;
    const fits = (sort: number) =>
      kind === "date"
        ? sort === SORT.date
        : kind === "number"
          ? sort === SORT.integer || sort === SORT.decimal
          : sort > SORT.mark;
    for (const [column, { cells }] of table.columns.entries()) {
      placed += table.chances[at][column];
      if (cells.get(line)?.some(({ index }) => fits(grid.sorts[index]))) filled += table.chances[at][column];
    }
  }
  return placed < 0.3 ? -1 : filled / placed;
}

/** What stands between a line and the start of its table or page: totals, wide gaps, and the last title. */
type Passed = { totals: number; gaps: number; amounts: number; titled: number };

const passedBy = onceEach((grid: Grid, { tableOf, matchTitle }: Placement): Passed[] => {
  let passed: Passed = { totals: 0, gaps: 0, amounts: 0, titled: 0 };
  return grid.lines.map((line, at) => {
    const above = grid.lines[at - 1];
    const table = tableOf.get(line);
    const isHead = table?.head.includes(line) && table.named > STRENGTHS[0];
    if (isHead || above?.page !== line.page)
      passed = { totals: 0, gaps: 0, amounts: 0, titled: isHead ? passed.titled : 0 };
    else if (line.tokens[0].y0 - above.tokens[0].y1 > 1.8 * grid.doc.textHeight)
      passed = { ...passed, gaps: passed.gaps + 1 };
    const own = passed;
    const isTitle = line.phrases.length === 1 && line.tokens.length < 7 && line.numbers.length === 0;
    const hasAmount = lastAmountOn(grid, line) !== undefined;
    const isTotal = own.amounts > 0 && summaryOf(grid, line) === SUMMARY.totals;
    passed = {
      ...own,
      totals: own.totals + Number(isTotal),
      amounts: own.amounts + Number(hasAmount),
      titled: isTitle
        ? Math.max(matchTitle(line.tokens).score, own.totals > 0 ? 0 : own.titled / 2)
        : isTotal
          ? 0
          : own.titled,
    };
    return own;
  });
});

const bestTitle = onceEach((grid: Grid, placement: Placement) =>
  passedBy(grid, placement).reduce((most, { titled }) => Math.max(most, titled), 0),
);

function describeTable(placement: Placement, line: GridLine, features: number[]): void {
  const { grid, tableOf, best } = placement;
  const table = tableOf.get(line);
  const top = best ? standingOfTable(best) : 0;
  if (!table || table.head.includes(line)) {
    features.push(table ? feature("in head") : feature("no table", bucket(top, STRENGTHS)));
    return;
  }
  const strength = bucket(table.named, STRENGTHS);
  const filled = filledOn(placement, table, line);
  const beside = [-1, 1]
    .map((step) => grid.lines[line.index + step])
    .map((other) => (other ? filledOn(placement, table, other) : 0));
  const used = table.columns.filter(({ cells }) => cells.has(line)).length;
  features.push(
    ...steps("table named", table.named, STRENGTHS),
    ...steps("table behind", top - standingOfTable(table), [0.03, 0.1, 0.2, 0.35]),
    ...steps(
      "table placed",
      1 - sumBy(table.chances, (own) => own[own.length - 1]) / table.chances.length,
      [0.4, 0.6, 0.8],
    ),
    ...steps("row filled", filled, [0.2, 0.4, 0.6, 0.8, 0.95]),
    feature("table titled", table.titled > 0.4 ? 2 : Number(table.title.length > 0), (best?.titled ?? 0) > 0.4),
    feature("table of other things", isOfOtherThings(placement, line)),
    feature("row filled in", bucket(filled, [0.4, 0.7]), strength),
    feature("row fuller", bucket(filled - beside[0], [-0.15, 0.15]), bucket(filled - beside[1], [-0.15, 0.15])),
    feature("row uses", bucket(used / table.columns.length, [0.3, 0.5, 0.75, 1])),
    feature("row opens", table.columns[0].cells.has(line), table.columns[table.columns.length - 1].cells.has(line)),
    feature("table rows", bucket(table.sample.length, [2, 3, 6]), (best?.sample.length ?? 0) > 2),
    feature("row in sample", table.sample.includes(line)),
    ...["text", "date", "number"].map((kind, at) =>
      feature("row has", at, bucket(filledOn(placement, table, line, kind), [0, 0.3, 0.7])),
    ),
  );
}

function describeWords(grid: Grid, line: GridLine, isHeaded: boolean, features: number[]): void {
  const words = line.tokens.filter(({ term }) => term.isWord && term.folded.length > 1);
  const meanings = words.map(({ index }) => conceptsAt(grid.doc)[index]);
  const unknown = meanings.filter((own) => own.length === 0).length;
  const amount = lastAmountOn(grid, line);
  const ends = amount && line.tokens[line.tokens.length - 1].index - amount.last;
  features.push(
    feature("summary", summaryOf(grid, line)),
    feature("run", runRoleOf(grid, line), isHeaded),
    feature("known words", isHeaded ? -1 : Math.min(2, words.length - unknown), Math.min(3, unknown)),
    feature("ends in amount", ends === undefined ? -1 : Math.min(ends, 2), words.length > 0),
    feature("opening words", bucket(tokensOf(grid, line.phrases[0]).length, COUNTS)),
    ...uniq(meanings.slice(0, 3).flat()).map((concept) => feature("line means", hashText(concept))),
  );
  for (const step of [-1, 1]) {
    const other = grid.lines[line.index + step];
    if (other?.page !== line.page) continue;
    const hasAmount = lastAmountOn(grid, other) !== undefined;
    features.push(
      feature("beside summary", step, summaryOf(grid, other)),
      feature("beside amount", step * (hasAmount ? 2 : 1), !!amount),
    );
  }
}

const queries = onceEach((_: Grid, __: Placement) => new Map<GridLine, Query>());

/** Whether a line begins a row, also by how it stands to the schema's columns and to the document's totals. */
export function guidedRowQuery(placement: Placement, line: GridLine): Query {
  const { grid } = placement;
  let query = queries(grid, placement).get(line);
  if (query) return query;
  const { totals, gaps, amounts, titled } = passedBy(grid, placement)[line.index];
  const isHeaded = isNamed(placement.tableOf.get(line));
  const features = [
    feature("past totals", Math.min(totals, 2), isHeaded),
    feature("past gaps", Math.min(gaps, 3), isHeaded),
    feature("past amounts", Math.min(amounts, 2), isHeaded),
    feature("under title", bucket(titled, [0.2, 0.5]), bestTitle(grid, placement) > 0.5),
  ];
  describeTable(placement, line, features);
  describeWords(grid, line, isHeaded, features);
  const plain = rowQuery(grid, line);
  query = { ...plain, layers: [layerOf(2, (option, bag) => option === 0 && bag.push(...features)), ...plain.layers] };
  queries(grid, placement).set(line, query);
  return query;
}
