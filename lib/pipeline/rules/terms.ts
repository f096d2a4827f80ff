import { uniq } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { FUNCTIONS, type FunctionName, orBlank, type Plain, tidy } from "@/lib/values/formula-functions";

/** A formula with its value in every row, and its length in bits: about how many others were as likely to be tried. */
export type Term<Value extends Plain = Plain> = {
  text: string;
  bits: number;
  values: Value[];
  /** How tightly its outermost operator binds, if it has one. */
  binds?: number;
};
export type Numeric = Term<number | null>;
export type Textual = Term<string | null>;

/** What a rule may be built from. */
export type Inputs = { numbers: Numeric[]; dates: Numeric[]; texts: Textual[]; durations: Textual[] };

/**
 * The labels to explain. Each is one row, or one row for each printed value that it may have come from.
 * `owners` numbers the label of each row, and runs in order.
 */
export type Rows = { labels: (string | null)[]; owners: number[]; enough: number };

const STEP_BITS = 4;
const BINDING = { "&": 1, "+": 2, "-": 2, "*": 3, "/": 3 };

/** Round numbers are shorter. */
export const bitsOfNumber = (number: number): number =>
  2 +
  3.3 *
    Math.abs(number)
      .toExponential()
      .replace(/e.*|\./g, "").length;

const PLAIN_FIGURES = new Intl.NumberFormat("en", { useGrouping: false, maximumFractionDigits: 12 });

export function literal(value: number | string): string {
  if (typeof value === "string") return quoted(value);
  return Number.isSafeInteger(value) ? String(value) : PLAIN_FIGURES.format(value);
}

export const constant = <Value extends number | string>(value: Value, length: number): Term<Value> => ({
  text: literal(value),
  bits: typeof value === "number" ? bitsOfNumber(value) : 3 * value.length,
  values: new Array(length).fill(value),
});

export function apply<Value extends Plain = number | null>(
  name: FunctionName,
  first: Term,
  ...rest: (Term | number | string)[]
): Term<Value> {
  const { run } = FUNCTIONS[name];
  const isFixed = rest.every((each) => typeof each !== "object");
  const others = rest.map((each): Plain => (typeof each === "object" ? null : each));
  const values: Plain[] = [];
  for (let row = 0; row < first.values.length; row++) {
    const value = first.values[row];
    if (!isFixed) for (const [at, each] of rest.entries()) if (typeof each === "object") others[at] = each.values[row];
    // The rows of one document or one label repeat its fields.
    if (isFixed && row > 0 && value === first.values[row - 1]) values.push(values[row - 1]);
    else if (value === null || (!isFixed && others.includes(null))) values.push(null);
    else values.push(orBlank(run(value, ...others)));
  }
  return {
    text: `${name}(${[first, ...rest].map((each) => (typeof each === "object" ? each.text : literal(each))).join(", ")})`,
    bits: rest.reduce<number>(
      (bits, each) => bits + (typeof each === "object" ? each.bits : 2),
      first.bits + STEP_BITS,
    ),
    values: values as Value[],
  };
}

export const within = ({ text, binds = Infinity }: Term, least: number): string => (binds < least ? `(${text})` : text);

export function combine(left: Numeric, operator: "+" | "-" | "*" | "/", other: Numeric | number): Numeric {
  if (typeof other === "number" && other < 0 && operator === "+") return combine(left, "-", -other);
  const right = typeof other === "number" ? constant(other, left.values.length) : other;
  const binds = BINDING[operator];
  const values = left.values.map((a, row) => {
    const b = right.values[row];
    if (a === null || b === null) return null;
    const result = operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : a / b;
    return Number.isFinite(result) ? result : null;
  });
  const text = `${within(left, binds)} ${operator} ${within(right, binds + 1)}`;
  return { text, bits: left.bits + right.bits + STEP_BITS / 2, values, binds };
}

export const shifted = (term: Numeric, by: number): Numeric => (by === 0 ? term : combine(term, "+", by));

export const asText = (term: Numeric): Textual => ({
  ...term,
  values: term.values.map((value) => (value === null ? null : String(tidy(value)))),
});

/** How many labels have a row that passes. */
export function support({ owners }: Rows, passes: (row: number) => unknown): number {
  let [count, last] = [0, -1];
  for (let row = 0; row < owners.length; row++) {
    if (owners[row] === last || !passes(row)) continue;
    last = owners[row];
    count++;
  }
  return count;
}

/** Solves for a constant: each row names the one that it needs, and those that enough labels name come back, likeliest first. */
export function votes<Key>({ owners, enough }: Rows, keyOf: (row: number) => Key | null, most = 3): Key[] {
  const tally = new Map<Key, { count: number; last: number }>();
  for (let row = 0; row < owners.length; row++) {
    const key = keyOf(row);
    if (key === null) continue;
    const entry = tally.get(key);
    if (entry?.last !== owners[row]) tally.set(key, { count: (entry?.count ?? 0) + 1, last: owners[row] });
  }
  return [...tally]
    .filter(([, { count }]) => count >= enough)
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, most)
    .map(([key]) => key);
}

/** The shortest of each set of terms that have the same values. */
export function distinct<Each extends Term>(terms: Each[]): Each[] {
  const shortest = new Map<string, Each>();
  for (const term of terms.toSorted((a, b) => a.bits - b.bits)) {
    const key = term.values.join("\0");
    if (!shortest.has(key)) shortest.set(key, term);
  }
  return [...shortest.values()];
}

export const orderedPairs = <Item>(items: Item[]): [Item, Item][] =>
  items.flatMap((a) => items.filter((b) => b !== a).map((b): [Item, Item] => [a, b]));

export const usesPrinted = ({ text }: Term): boolean => text.includes('printed("');

export const hasPrinted = (inputs: Inputs): boolean => Object.values(inputs).flat().some(usesPrinted);

/** The spaces and punctuation that these texts have. */
export const marksIn = (texts: (string | null)[]): string[] =>
  uniq(texts.join("").match(/[^\p{L}\p{N}]/gu) ?? []).slice(0, 8);
