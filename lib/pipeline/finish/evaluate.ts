import { chunk, sum } from "es-toolkit";
import { AGGREGATES, type Formula, type Operator } from "@/lib/config/formula";
import type { ValueField } from "@/lib/schema/schema";
import { FUNCTIONS, type FunctionName, numberIn, orBlank, type Plain, tidy } from "@/lib/values/formula-functions";
import type { Habits } from "@/lib/values/habits";
import { isBlank, type Scalar } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";

/** A field's value, which is text or a number as its place in a formula asks. */
export type Operand = { text: string; number: number | null } | null;
type Value = Plain | Operand;

/** Gives the values under a path: this row's cell, or with `whole`, every cell of the column. */
export type Lookup = (path: string, whole: boolean) => Operand[];

export const operandOf = (value: Scalar, habits?: Habits): Operand =>
  isBlank(value)
    ? null
    : { text: String(value), number: typeof value === "string" ? numberIn(value, habits) : Number(value) };

const asNumber = (value: Value) =>
  typeof value === "string" ? numberIn(value) : typeof value === "number" ? value : (value?.number ?? null);
const asText = (value: Value) =>
  typeof value === "number" ? String(tidy(value)) : typeof value === "string" ? value : (value?.text ?? null);

/** Texts are equal whatever their case and punctuation. */
const isSame = (a: Value, b: Value) =>
  a !== null && b !== null && foldText(`${asText(a)}`) === foldText(`${asText(b)}`);

/** A comparison goes by `gap`, which is 0 for numbers within the tolerance. */
const OPERATIONS: Record<Exclude<Operator, "&">, (sides: { a: number; b: number; gap: number }) => number | boolean> = {
  "+": ({ a, b }) => a + b,
  "-": ({ a, b }) => a - b,
  "*": ({ a, b }) => a * b,
  "/": ({ a, b }) => a / b,
  "=": ({ gap }) => gap === 0,
  "!=": ({ gap }) => gap !== 0,
  "<": ({ gap }) => gap < 0,
  "<=": ({ gap }) => gap <= 0,
  ">": ({ gap }) => gap > 0,
  ">=": ({ gap }) => gap >= 0,
};

function operate(operator: Operator, [left, right]: Value[], tolerance: number): Plain {
  if (left === null || right === null) return null;
  if (operator === "&") return orBlank(`${asText(left)}${asText(right)}`);
  const [a, b] = [asNumber(left), asNumber(right)];
  if (a === null || b === null) {
    const isOfText = (typeof left === "string" || typeof right === "string") && ["=", "!="].includes(operator);
    return isOfText ? Number(isSame(left, right) === (operator === "=")) : null;
  }
  const gap = Math.abs(tidy(a) - tidy(b)) <= tolerance + 1e-9 ? 0 : a - b;
  return orBlank(Number(OPERATIONS[operator]({ a, b, gap })));
}

/** The arguments are pairs of a test and an answer, and perhaps a last answer for when no test passes. */
function choose(of: Value[], passes: (test: Value) => unknown): Value {
  return (
    chunk(of, 2)
      .find((pair) => pair.length === 1 || passes(pair[0]))
      ?.at(-1) ?? null
  );
}

function call(name: FunctionName, of: Value[]): Plain {
  const { takes, run } = FUNCTIONS[name];
  const given = of.map((value, at) => (/n/i.test(takes[at]) ? asNumber(value) : asText(value)));
  return given.includes(null) ? null : orBlank(run(...given));
}

/** A single value is repeated along a column, as in `sum(items[].amount * 1.2)`. */
function rowByRow(sides: Value[][], work: (of: Value[]) => Value): Value[] {
  const length = sides.find((side) => side.length !== 1)?.length ?? 1;
  return Array.from({ length }, (_, index) => work(sides.map((side) => side[side.length === 1 ? 0 : index] ?? null)));
}

const isAggregate = (name: string): name is (typeof AGGREGATES)[number] => AGGREGATES.some((each) => each === name);

/** The formula's number or text, or for a comparison 1 or 0. Null when a value that it needs is blank. */
export function evaluate(
  formula: Formula,
  lookup: Lookup,
  tolerance = 0,
  document?: { printed: Operand; says: string[] },
): Plain {
  function valuesOf(node: Formula, whole: boolean): Value[] {
    if ("number" in node) return [node.number];
    if ("text" in node) return [node.text];
    if ("path" in node) return lookup(node.path, whole);
    if ("operator" in node) {
      const sides = [valuesOf(node.left, whole), valuesOf(node.right, whole)];
      return rowByRow(sides, (of) => operate(node.operator, of, tolerance));
    }
    const name = node.call;
    const sides = node.of.map((each) => valuesOf(each, whole || isAggregate(name)));
    if (isAggregate(name)) {
      const given = sides.flat().filter((each) => each !== null);
      const numbers = given.flatMap((each) => asNumber(each) ?? []);
      if (name === "count") return [given.length];
      return [numbers.length === 0 ? null : name === "sum" ? sum(numbers) : Math[name](...numbers)];
    }
    return rowByRow(sides, (of) => {
      if (name === "printed") return document?.printed ?? null;
      if (name === "says") return Number(document?.says.includes(`${of[0]}`) ?? false);
      if (name === "isBlank") return Number(of[0] === null);
      if (name === "first") return of.find((each) => each !== null) ?? null;
      if (name === "if") return choose(of, asNumber);
      if (name === "lookup") return of[0] === null ? null : choose(of.slice(1), (key) => isSame(key, of[0]));
      return call(name, of);
    });
  }
  const [value = null, ...more] = valuesOf(formula, false);
  if (value === null || more.length > 0) return null;
  const result = typeof value === "object" ? (value.number ?? value.text) : value;
  return typeof result === "number" ? tidy(Number(result.toFixed(10))) : orBlank(result);
}

/** A formula's result as a field takes it: a date field gets a date, not its count of days. */
export const writtenAs = ({ kind }: ValueField, result: Plain): Plain =>
  kind === "date" && typeof result === "number" ? FUNCTIONS.date.run(result) : result;

/** The paths that a formula reads one row at a time. */
export function rowPathsIn(formula: Formula): string[] {
  if ("path" in formula) return formula.path.includes("[]") ? [formula.path] : [];
  if ("operator" in formula) return [formula.left, formula.right].flatMap(rowPathsIn);
  return "call" in formula && !isAggregate(formula.call) ? formula.of.flatMap(rowPathsIn) : [];
}
