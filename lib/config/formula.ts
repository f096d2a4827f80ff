import { z } from "zod";
import { DocTuneError, messageOf } from "@/lib/errors";

const FUNCTIONS = ["sum", "count", "min", "max", "abs", "round"] as const;
/** From the loosest binding to the tightest. */
const OPERATORS = [
  ["=", "!=", "<=", ">=", "<", ">"],
  ["+", "-"],
  ["*", "/"],
] as const;

export type Operator = (typeof OPERATORS)[number][number];

export type Formula =
  | { number: number }
  | { path: string }
  | { operator: Operator; left: Formula; right: Formula }
  | { call: (typeof FUNCTIONS)[number]; of: Formula[] };

const TOKEN = /\{[^}]*\}|[\p{L}_][\p{L}\p{N}_.[\]]*|\d+(?:\.\d+)?|[!<>]=|\S/gu;

/** Reads `total = sum(items[].amount) + {sales tax}`. A path that is not one plain word goes in braces. */
export function parseFormula(text: string): Formula {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const fail = (wanted: string, found = tokens[0]): never => {
    throw new DocTuneError("invalid", `Expected ${wanted} but found ${found ? `"${found}"` : "the end"}.`);
  };
  const take = <Token extends string>(...choices: readonly Token[]) =>
    choices.includes(tokens[0] as Token) ? (tokens.shift() as Token) : undefined;
  const closed = <Inner>(inner: Inner) => (take(")") ? inner : fail('")"'));

  function operand(): Formula {
    if (take("-")) return { operator: "-", left: { number: 0 }, right: operand() };
    if (take("(")) return closed(expression(1));
    if (tokens[1] === "(" && /^\p{L}/u.test(tokens[0])) {
      const call = take(...FUNCTIONS) ?? fail(`one of ${FUNCTIONS.join(", ")}`);
      take("(");
      const of = [expression(1)];
      while (take(",")) of.push(expression(1));
      return closed({ call, of });
    }
    const token = tokens.shift() ?? "";
    if (/^\d/.test(token)) return { number: Number(token) };
    if (/^\{.+\}$/s.test(token)) return { path: token.slice(1, -1) };
    return /^[\p{L}_]/u.test(token) ? { path: token } : fail("a number or a field", token);
  }

  function expression(level: number): Formula {
    if (level === OPERATORS.length) return operand();
    let left = expression(level + 1);
    for (let operator = take(...OPERATORS[level]); operator; operator = level ? take(...OPERATORS[level]) : undefined) {
      left = { operator, left, right: expression(level + 1) };
    }
    return left;
  }

  const formula = expression(0);
  return tokens.length > 0 ? fail("an operator") : formula;
}

export function pathsIn(formula: Formula): string[] {
  if ("path" in formula) return [formula.path];
  if ("operator" in formula) return [formula.left, formula.right].flatMap(pathsIn);
  return "call" in formula ? formula.of.flatMap(pathsIn) : [];
}

/** The formula with other paths, and otherwise as it was written. */
export function withPaths(text: string, rename: (path: string) => string): string {
  return text.replace(TOKEN, (token, at: number) => {
    const isCall = /^\s*\(/.test(text.slice(at + token.length));
    if (isCall || !/^[{\p{L}_]/u.test(token)) return token;
    const path = rename(token.startsWith("{") ? token.slice(1, -1) : token);
    const isPlain = /^[\p{L}_]/u.test(path) && path.match(TOKEN)?.[0] === path;
    return isPlain ? path : `{${path}}`;
  });
}

const isComparison = (formula: Formula) =>
  "operator" in formula && OPERATORS[0].some((operator) => operator === formula.operator);

export const formulaSchema = (gives: "number" | "comparison") =>
  z
    .string()
    .max(500, { abort: true })
    .superRefine((text, context) => {
      const refuse = (message: string) => context.addIssue({ code: "custom", message, continue: false });
      try {
        if (isComparison(parseFormula(text)) === (gives === "comparison")) return;
        refuse(
          gives === "number" ? "Give arithmetic, not a comparison." : "Compare two sides with =, !=, <, <=, > or >=.",
        );
      } catch (error) {
        refuse(messageOf(error));
      }
    });
