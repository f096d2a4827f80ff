import { z } from "zod";
import { DocTuneError, messageOf } from "@/lib/errors";
import { FUNCTIONS, type FunctionName } from "@/lib/values/formula-functions";

/** The functions of a whole column. */
export const AGGREGATES = ["sum", "count", "min", "max"] as const;
/** The functions that take blanks or read the document, with their fewest and most arguments. */
const SPECIAL = { if: [2, 99], first: [1, 99], lookup: [3, 999], isBlank: [1, 1], says: [1, 1], printed: [1, 1] };
type Call = FunctionName | (typeof AGGREGATES)[number] | keyof typeof SPECIAL;
export const CALLS = [...AGGREGATES, ...Object.keys(SPECIAL), ...Object.keys(FUNCTIONS)] as Call[];

/** What `printed` can look for. */
export const PRINTED_KINDS = ["number", "date", "duration", "code", "text"] as const;
export type PrintedKind = (typeof PRINTED_KINDS)[number];

export const LONGEST_FORMULA = 2000;

/** From the loosest binding to the tightest. */
const OPERATORS = [["=", "!=", "<=", ">=", "<", ">"], ["&"], ["+", "-"], ["*", "/"]] as const;

export type Operator = (typeof OPERATORS)[number][number];

export type Formula =
  | { number: number }
  | { text: string }
  | { path: string }
  | { operator: Operator; left: Formula; right: Formula }
  | { call: Call; of: Formula[] };

const TOKEN = /"(?:[^"]|"")*"|\{[^}]*\}|[\p{L}_][\p{L}\p{N}_.[\]]*|\d+(?:\.\d+)?|[!<>]=|\S/gu;

/** As in a spreadsheet, a quotation mark within text is doubled. */
export const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

export const inFormula = (path: string): string => (/^[\p{L}_][\p{L}\p{N}_.[\]]*$/u.test(path) ? path : `{${path}}`);

function checkArguments(call: Call, of: Formula[]): void {
  const takes = call in FUNCTIONS ? FUNCTIONS[call as FunctionName].takes : "";
  const [fewest, most] = takes
    ? [takes.replace(/[A-Z]/g, "").length, takes.length]
    : (SPECIAL[call as keyof typeof SPECIAL] ?? [1, Infinity]);
  const refuse = (wanted: string) => {
    throw new DocTuneError("invalid", `${call} takes ${wanted}.`);
  };
  if (of.length < fewest) refuse(`at least ${fewest} arguments`);
  if (of.length > most) refuse(`at most ${most}`);
  const text = "text" in of[0] ? of[0].text : undefined;
  if (call === "says" && !text) refuse("some words in quotation marks");
  if (call === "printed" && !PRINTED_KINDS.some((kind) => kind === text))
    refuse(`one of ${PRINTED_KINDS.map(quoted).join(", ")}`);
}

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
    if (take("(")) return closed(expression(0));
    if (tokens[1] === "(" && /^\p{L}/u.test(tokens[0])) {
      const call = take(...CALLS) ?? fail(`one of ${CALLS.join(", ")}`);
      take("(");
      const of = [expression(0)];
      while (take(",")) of.push(expression(0));
      checkArguments(call, of);
      return closed({ call, of });
    }
    const token = tokens.shift() ?? "";
    if (/^\d/.test(token)) return { number: Number(token) };
    if (/^".*"$/s.test(token)) return { text: token.slice(1, -1).replaceAll('""', '"') };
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

function nodesIn(formula: Formula): Formula[] {
  const inner = "operator" in formula ? [formula.left, formula.right] : "call" in formula ? formula.of : [];
  return [formula, ...inner.flatMap(nodesIn)];
}

export const pathsIn = (formula: Formula): string[] =>
  nodesIn(formula).flatMap((node) => ("path" in node ? node.path : []));

/** What a formula asks of the document itself: the phrases of `says`, or the kinds of `printed`. */
export const askedIn = (formula: Formula, call: "says" | "printed"): string[] =>
  nodesIn(formula).flatMap((node) =>
    "call" in node && node.call === call && "text" in node.of[0] ? node.of[0].text : [],
  );

/** The formula with other paths, and otherwise as it was written. */
export function withPaths(text: string, rename: (path: string) => string): string {
  return text.replace(TOKEN, (token, at: number) => {
    const isCall = /^\s*\(/.test(text.slice(at + token.length));
    if (isCall || !/^[{\p{L}_]/u.test(token)) return token;
    return inFormula(rename(token.startsWith("{") ? token.slice(1, -1) : token));
  });
}

const isComparison = (formula: Formula) =>
  "operator" in formula && OPERATORS[0].some((operator) => operator === formula.operator);

function problemWith(formula: Formula, gives: "value" | "comparison"): string | undefined {
  const kinds = new Set(askedIn(formula, "printed"));
  if (gives === "value") return kinds.size > 1 ? "A formula can use only one kind of printed value." : undefined;
  if (kinds.size + askedIn(formula, "says").length > 0) return "Only compute can use printed and says.";
  return isComparison(formula) ? undefined : "Compare two sides with =, !=, <, <=, > or >=.";
}

export const formulaSchema = (gives: "value" | "comparison") =>
  z
    .string()
    .max(LONGEST_FORMULA, { abort: true })
    .superRefine((text, context) => {
      const refuse = (message?: string) => message && context.addIssue({ code: "custom", message, continue: false });
      try {
        refuse(problemWith(parseFormula(text), gives));
      } catch (error) {
        refuse(messageOf(error));
      }
    });
