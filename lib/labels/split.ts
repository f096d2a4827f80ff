import { groupBy, sortBy, sumBy } from "es-toolkit";
import { hashValue } from "@/lib/hash";
import { seededRandom, shuffled } from "@/lib/random";
import { isBlank, type Json, type JsonObject } from "@/lib/values/json";

export type Split = "eval" | "test";

export type SplitCandidate = {
  hash: string;
  /** The `text` of its fingerprint. */
  text: string | null;
  truth: JsonObject;
  /** What the tuning set should cover: a layout, or a class. */
  kind: string;
  /** Null for those to place. */
  split: Split | null;
};

export const FEWEST_TO_HOLD_OUT = 40;
export const USUAL_EVAL_SIZE = 25;
/** Two documents that agree in all of this many values are taken for one, such as an invoice and its scan. */
const TELLING_VALUES = 4;

const evalSizeFor = (count: number): number =>
  count < FEWEST_TO_HOLD_OUT ? count : Math.max(USUAL_EVAL_SIZE, Math.ceil(count / 2));

const countValues = (value: Json): number =>
  typeof value === "object" && value !== null ? sumBy(Object.values(value), countValues) : Number(!isBlank(value));

function identitiesOf({ hash, text, truth }: Pick<SplitCandidate, "hash" | "text" | "truth">): string[] {
  const tells = !Array.isArray(truth.sections) && countValues(truth) >= TELLING_VALUES;
  return [hash, text, tells && hashValue(truth)].filter((identity) => typeof identity === "string");
}

/** Groups the copies of each document: the same bytes, the same words or the same values. */
export function groupCopies<Item extends Pick<SplitCandidate, "hash" | "text" | "truth">>(items: Item[]): Item[][] {
  const parents = items.map((_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) root = parents[root];
    return root;
  };
  const firstWith = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    for (const identity of identitiesOf(item)) {
      const first = firstWith.get(identity);
      if (first === undefined) firstWith.set(identity, index);
      else parents[rootOf(index)] = rootOf(first);
    }
  }
  return Object.values(groupBy([...items.keys()], rootOf)).map((indexes) => indexes.map((index) => items[index]));
}

const isLabelled = ({ truth }: SplitCandidate): boolean => Object.keys(truth).length > 0;

/**
 * Orders groups of copies so that any first part covers the kinds and then keeps their proportions: one of each
 * kind that eval lacks, the commonest first, and then the rest, each kind spread evenly.
 */
function inOrderOfNeed(open: SplitCandidate[][], covered: Set<string>): SplitCandidate[][] {
  const ranked = Object.values(groupBy(open, ([{ kind }]) => `kind ${kind}`)).flatMap((ofKind) =>
    ofKind.map((copies, index) => {
      // A kind with one member cannot be on both sides, and taking all of those would leave eval untypical.
      const covers = index === 0 && ofKind.length > 1 && !covered.has(copies[0].kind);
      return { copies, rank: covers ? -ofKind.length : (index + 0.5) / ofKind.length };
    }),
  );
  return sortBy(ranked, ["rank"]).map(({ copies }) => copies);
}

/**
 * A split for each document; those that have one keep it. Labelled documents are placed first and on their own,
 * so that documents still waiting for labels never take their place in the tuning set.
 */
export function assignSplits(documents: SplitCandidate[], seed: number): Split[] {
  const splits = new Map(documents.map((document) => [document, document.split]));
  const place = (copies: SplitCandidate[], split: Split) => {
    for (const document of copies) splits.set(document, document.split ?? split);
  };
  const groups = shuffled(groupCopies(sortBy(documents, ["hash"])), seededRandom(seed));
  for (const copies of groups) {
    const given = copies.find(({ split }) => split)?.split;
    if (given) place(copies, given);
  }
  for (const pool of [groups.filter((copies) => copies.some(isLabelled)), groups]) {
    const inEval = pool.flat().filter((document) => splits.get(document) === "eval");
    const size = sumBy(pool, (copies) => copies.length);
    let room = evalSizeFor(size) - inEval.length;
    const open = pool.filter(([first]) => !splits.get(first));
    for (const copies of inOrderOfNeed(open, new Set(inEval.map(({ kind }) => kind)))) {
      place(copies, room > 0 ? "eval" : "test");
      room -= copies.length;
    }
  }
  return documents.map((document) => splits.get(document) ?? "eval");
}
