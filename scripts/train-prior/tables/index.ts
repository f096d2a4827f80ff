// Trains the priors of the table learner on generated documents. Run it with `npm run train-table-prior`.
import { writeFileSync } from "node:fs";
import { meanBy, range, sumBy } from "es-toolkit";
import type { Query } from "@/lib/learning/ranker/query";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { PARTICULAR_TO_TABLES } from "@/lib/learning/registry/table-features";
import { cellKeys, labelKeys } from "@/lib/learning/tables/columns";
import { outlineOf } from "@/lib/learning/tables/outline";
import { columnTraits, placerPrior, rowTraits } from "@/lib/learning/tables/priors";
import { align, cellExample, rowExamples } from "@/lib/learning/tables/training-examples";
import { valueAt } from "@/lib/values/json";
import type { Example } from "../examples";
import { Fit } from "../fit";
import { Dice } from "../generator/dice";
import { generateTable } from "./generate-table";

const DOCUMENTS = Number(process.argv[2] ?? 1600);
const ROWS_A_DOCUMENT = 2;
const FEWEST_EXAMPLES = 50;
/** One for each pass over the examples. The last are small, so that the weights do not depend on the last few examples. */
const RATES = [0.25, 0.1, 0.03];
const SEED = 1;

const dice = new Dice(SEED);

function fitted(name: string, examplesFrom: (number: number) => Example[]): [string, Ranker][] {
  const fit = new Fit(dice, "table", PARTICULAR_TO_TABLES);
  const samples = range(DOCUMENTS).flatMap((number) =>
    examplesFrom(number).map((example) => {
      const sample = fit.sample(example);
      fit.learn(sample);
      return sample;
    }),
  );
  const losses = RATES.map((rate) => meanBy(dice.shuffle(samples), (sample) => fit.step(sample, rate)).toFixed(3));
  console.error(
    `${name}: ${samples.length} examples of ${fit.index.features.length} features, loss ${losses.join(", ")}, ${(process.cpuUsage().user / 1e6).toFixed(0)} CPU s`,
  );
  return fit.rankers().filter(([trait]) => (fit.traits.get(trait)?.examples ?? 0) >= FEWEST_EXAMPLES);
}

const exampleOf = (traits: string[], query: Query, [answers]: number[][]): Example => ({
  traits: { sort: traits, which: [] },
  query: query as Required<Query>,
  answers: answers ?? [query.none],
});

const documents = range(DOCUMENTS).map((number) => generateTable(number));

/** A generated table with its rows found on the page, as the learner would find them with these placers. */
function alignedTable(number: number, placers: Map<string, Ranker>) {
  const { field, pages, rows } = documents[number];
  const { columns, guide } = outlineOf(field, []);
  for (const [at, column] of guide.columns.entries())
    column.placer = placerPrior(guide.columns, at, (trait) => placers.get(trait) ?? { features: [], weights: [] });
  const aligned = align({ pages, value: rows }, columns, guide);
  return { ...aligned, columns: columns.map((column, at) => ({ ...column, at })), sought: guide.columns };
}

/** For each of the schema's columns, the printed column that has most of its labels, or none if it has no labels. */
function placerExamples(number: number): Example[] {
  const { grid, placement, rows, columns, sought } = alignedTable(number, new Map());
  const table = rows[0] && placement.tableOf.get(rows[0].line);
  const own = rows.filter(({ line }) => table?.sample.includes(line));
  if (!table || own.length === 0) return [];
  return columns.flatMap((column) => {
    const labelled = own.filter(({ row }) => valueAt(row, column.names) !== null);
    const votes = table.columns.map(({ cells }) =>
      sumBy(labelled, ({ line, row, to }) => {
        const [tokens = [], keys] = [cells.get(line), labelKeys(column, valueAt(row, column.names))];
        if (column.kind === "text") {
          const runs = grid.lines.slice(line.index, to).map((each) => cells.get(each) ?? []);
          const held = runs.flat().filter(({ term }) => keys[0].includes(term.folded));
          const share = sumBy(held, ({ term }) => term.folded.length) / (keys[0].length || 1);
          return share > 0.4 ? Math.min(1, share) : 0;
        }
        const spans = [...line.dates, ...line.numbers].filter(({ last }) => tokens.includes(grid.doc.tokens[last]));
        return Number(spans.some((span) => cellKeys({ span, runs: [] }).some((key) => keys.includes(key))));
      }),
    );
    const most = Math.max(...votes);
    const isAbsent = labelled.length === 0;
    if (most < 0.3 * labelled.length && !isAbsent) return [];
    const answers = isAbsent ? [] : [votes.flatMap((count, at) => (count === most ? at : []))];
    return exampleOf(columnTraits("placer", sought, column.at), table.queries[column.at], answers);
  });
}

// The features of rows and cells rest on the placers' answers, so those are trained first.
const placers = new Map(fitted("Placers", placerExamples));

const others = fitted("Rows and cells", (number) => {
  const table = alignedTable(number, placers);
  const { placement, rows, labelled, columns, sought } = table;
  // Where a row was not found, the lines around the others are not all theirs.
  const taught = rows.length === labelled ? dice.shuffle(rows).slice(0, ROWS_A_DOCUMENT) : [];
  const cells = columns.flatMap((column) =>
    taught
      .flatMap((row) => cellExample(placement, row, column))
      .map(({ query, answers }) => exampleOf(columnTraits("cell", sought, column.at), query, answers)),
  );
  return [...rowExamples(table).map(({ query, answers }) => exampleOf(rowTraits(sought), query, answers)), ...cells];
});

const record = { script: "scripts/train-prior/tables", seed: SEED, documents: DOCUMENTS, rates: RATES };
const lines = [...placers, ...others].map(
  ([trait, ranker]) => `${JSON.stringify(trait)}:${JSON.stringify(rankerSchema("table").encode(ranker))}`,
);
writeFileSync(
  "lib/learning/tables/prior-weights.json",
  `{"made":${JSON.stringify(record)},\n"weights":{\n${lines.join(",\n")}\n}}\n`,
);
