import { sum } from "es-toolkit";
import type { Formula, Operator } from "@/lib/config/formula";

/** Gives the numbers under a path: this row's cell, or with `whole`, every cell of the column. Blanks are null. */
export type Lookup = (path: string, whole: boolean) => (number | null)[];

/** Sums of decimals pick up noise in their last binary digits. */
const tidy = (number: number) => Number(number.toPrecision(14));

/** A comparison goes by `gap`, which is 0 for numbers within the tolerance. */
const OPERATIONS: Record<Operator, (sides: { a: number; b: number; gap: number }) => number | boolean> = {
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

function operate(operator: Operator, a: number, b: number, tolerance: number): number {
  const gap = Math.abs(tidy(a) - tidy(b)) <= tolerance + 1e-9 ? 0 : a - b;
  return Number(OPERATIONS[operator]({ a, b, gap }));
}

/** A single number is repeated along a column, as in `sum(items[].amount * 1.2)`. */
function pairwise(left: (number | null)[], right: (number | null)[], work: (a: number, b: number) => number) {
  const length = left.length === 1 ? right.length : left.length;
  return Array.from({ length }, (_, index) => {
    const [a, b] = [left, right].map((side) => side[side.length === 1 ? 0 : index] ?? null);
    const result = a === null || b === null ? Number.NaN : work(a, b);
    return Number.isFinite(result) ? result : null;
  });
}

/** The formula's number, or for a comparison 1 or 0. Null when a value that it needs is blank. */
export function evaluate(formula: Formula, lookup: Lookup, tolerance = 0): number | null {
  function valuesOf(node: Formula, whole: boolean): (number | null)[] {
    if ("number" in node) return [node.number];
    if ("path" in node) return lookup(node.path, whole);
    if ("operator" in node) {
      return pairwise(valuesOf(node.left, whole), valuesOf(node.right, whole), (a, b) =>
        operate(node.operator, a, b, tolerance),
      );
    }
    if (node.call === "abs" || node.call === "round") {
      const digits = node.of[1] ? valuesOf(node.of[1], whole) : [0];
      const rounded = (a: number, places: number) =>
        (Math.sign(a) * Math.round(tidy(Math.abs(a) * 10 ** places))) / 10 ** places;
      return pairwise(valuesOf(node.of[0], whole), digits, node.call === "abs" ? Math.abs : rounded);
    }
    const numbers = node.of.flatMap((each) => valuesOf(each, true)).filter((each) => each !== null);
    if (node.call === "count") return [numbers.length];
    if (numbers.length === 0) return [null];
    return [node.call === "sum" ? sum(numbers) : Math[node.call](...numbers)];
  }
  const [result = null, ...more] = valuesOf(formula, false);
  return result === null || more.length > 0 ? null : tidy(Number(result.toFixed(10)));
}

/** The paths that a formula reads one row at a time. */
export function rowPathsIn(formula: Formula): string[] {
  if ("path" in formula) return formula.path.includes("[]") ? [formula.path] : [];
  if ("operator" in formula) return [formula.left, formula.right].flatMap(rowPathsIn);
  return "call" in formula && ["abs", "round"].includes(formula.call) ? formula.of.flatMap(rowPathsIn) : [];
}
