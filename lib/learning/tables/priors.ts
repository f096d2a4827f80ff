import { memoize, round } from "es-toolkit";
import type { Sense } from "@/lib/learning/features/sense";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import type { Column } from "./columns";
import { feature } from "./features";
import {
  ANY_CELL,
  CHOICES,
  dateWeights,
  type JudgedWeight,
  numberWeights,
  placerWeights,
  ROWS,
  SIGNS,
  TEXT,
} from "./judged-weights";
import TRAINED from "./prior-weights.json" with { type: "json" };

type Sought = { sense: Sense; kind: Column["kind"] };

/** What is known of a column before any label, from the most general to the most particular. Each has weights of its own. */
export function columnTraits(ranker: "placer" | "cell", columns: Sought[], at: number): string[] {
  const { sense, kind } = columns[at];
  // Generated texts are of few sorts, which would give each sort its weights by chance.
  if (ranker === "cell" && kind === "text")
    return ["cell any", "cell text", `cell text ${sense.holds === "code" ? "code" : "words"}`];
  // A price is that of the whole line where the table has no other amount.
  const isOnly = columns.filter((other) => other.kind === kind && other.sense.holds === sense.holds).length === 1;
  const concepts = sense.parts.flatMap(({ concept, weight }) => (concept && weight > 0.2 ? concept : []));
  const about = concepts.length > 0 ? concepts : sense.described.slice(0, 1);
  return [
    "any",
    kind,
    `${kind} holds ${sense.holds}`,
    ...(isOnly ? [`${kind} only ${sense.holds}`] : []),
    ...about.map((concept) => `${kind} about ${concept}${isOnly && concept === "price" ? " only" : ""}`),
  ].map((trait) => `${ranker} ${trait}`);
}

/** The same for a table's rows. */
export function rowTraits(columns: Sought[]): string[] {
  const count = (kind: Sought["kind"]) => columns.filter((column) => column.kind === kind).length;
  const hasMoney = columns.some(({ kind, sense }) => kind === "number" && sense.holds === "money");
  return [
    "row any",
    `row dates ${Math.min(1, count("date"))}`,
    `row numbers ${Math.min(2, count("number"))}`,
    `row money ${hasMoney}`,
  ];
}

const trainedFor: (trait: string) => Ranker = memoize(
  (trait: string): Ranker => rankerSchema("table").parse((TRAINED.weights as Record<string, unknown>)[trait] ?? {}),
);

function sumOf(rankers: Ranker[]): Ranker {
  const sums = new Map<number, number>();
  for (const { features, weights } of rankers)
    for (const [at, id] of features.entries()) sums.set(id, (sums.get(id) ?? 0) + weights[at]);
  return { features: [...sums.keys()], weights: [...sums.values()].map((sum) => round(sum, 3)) };
}

/** How much the trained weights count, and the judged ones. */
const SHARES = { trained: 0.75, judged: 0.7 };

const scaled = ({ features, weights }: Ranker, share: number): Ranker => ({
  features,
  weights: weights.map((weight) => weight * share),
});

const rankerOf = (judged: JudgedWeight[]): Ranker => ({
  features: judged.map(([id]) => id),
  weights: judged.map(([, weight]) => weight),
});

const blended = (traits: string[], judged: JudgedWeight[], weightsOf = trainedFor): Ranker[] => [
  scaled(sumOf(traits.map((trait) => weightsOf(trait))), SHARES.trained),
  scaled(rankerOf(judged), SHARES.judged),
];

/** `weightsOf` gives the trained weights of a trait. */
export const placerPrior = (columns: Sought[], at: number, weightsOf = trainedFor): Ranker =>
  sumOf(blended(columnTraits("placer", columns, at), placerWeights(columns[at].sense), weightsOf));

export const rowPrior = (columns: Sought[]): Ranker => sumOf(blended(rowTraits(columns), ROWS));

/** What is believed of a column's cells before they are learned from labels. */
export function cellPrior(columns: Sought[], at: number, { kind, negates, isAlwaysFilled }: Column): Ranker {
  if (kind === "choice") return rankerOf(CHOICES);
  const own = kind === "text" ? TEXT : (kind === "date" ? dateWeights : numberWeights)(columns[at].sense);
  const filled: JudgedWeight[] = [
    [feature("carried"), 3],
    [feature("blank"), -1.5],
  ];
  return sumOf([
    ...blended(columnTraits("cell", columns, at), [...ANY_CELL, ...own]),
    rankerOf([...(negates ? SIGNS : []), ...(isAlwaysFilled ? filled : [])]),
  ]);
}
