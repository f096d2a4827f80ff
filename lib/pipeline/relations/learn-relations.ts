import { memoize } from "es-toolkit";
import { z } from "zod";
import { inFormula, parseFormula } from "@/lib/config/formula";
import { evaluate } from "@/lib/pipeline/finish/evaluate";
import { Worksheet } from "@/lib/pipeline/finish/worksheet";
import { learnedFormat } from "@/lib/pipeline/learned-file";
import { placedValuesOf } from "@/lib/pipeline/placed-values";
import type { Target } from "@/lib/schema/targets";
import { inferKind } from "@/lib/values/infer-kind";
import { isBlank, type Json, type JsonObject, valueAt } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";

const relationsSchema = z.strictObject({
  /** Comparisons in the language of formulas, with how often the labels bore each out. */
  rules: z.array(z.strictObject({ rule: z.string(), held: z.int(), tested: z.int() })),
  /** Pairs of fields whose labels have shared words. Null when there were too few labels to tell. */
  sharing: z.array(z.tuple([z.string(), z.string()])).nullable(),
});
export type Relations = z.infer<typeof relationsSchema>;

export const relationsFile = learnedFormat({ holds: "relations between fields", schema: relationsSchema });

export const TOLERANCE = 0.011;
/** An equation is seldom true by chance. An order is, half of the time. */
const FEWEST = { equation: 4, order: 8, documents: 6 };
const NEARLY_ALWAYS = 0.9;
/** Every three are tried, so the work grows as the cube. */
const MOST_AMOUNTS = 16;

const pairsOf = <T>(items: T[]) => items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));

export function shareWords(a: Json | undefined, b: Json | undefined): boolean {
  const [first, second] = [a, b].map((value) => (isBlank(value) ? "" : foldText(String(value))));
  return first !== "" && second !== "" && (first.includes(second) || second.includes(first));
}

function possibleRules(targets: Target[], labels: JsonObject[]): string[] {
  const cells = labels.flatMap((values) =>
    targets.flatMap((target) => placedValuesOf(target, valueAt(values, target.names))),
  );
  const paths = [...new Set(cells.map(({ path }) => path))].filter((path) => !path.includes("}"));
  const kinds = new Map(
    paths.map((path) => [path, inferKind(cells.flatMap((cell) => (cell.path === path ? [cell.value] : [])))]),
  );
  const having = (wanted: string[], inList: boolean) =>
    paths.filter((path) => wanted.includes(kinds.get(path) ?? "") && path.includes("[]") === inList).map(inFormula);

  const amounts = having(["amount", "number"], false).slice(0, MOST_AMOUNTS);
  const terms = [
    ...amounts,
    ...having(["amount"], true)
      .map((column) => `sum(${column})`)
      .slice(0, MOST_AMOUNTS / 4),
  ];
  return [
    ...pairsOf(having(["date"], false)).flatMap(([a, b]) => [`${a} <= ${b}`, `${b} <= ${a}`]),
    ...amounts.flatMap((total) => [
      ...terms.slice(amounts.length).map((column) => `${total} = ${column}`),
      ...pairsOf(terms.filter((term) => term !== total)).map(([a, b]) => `${total} = ${a} + ${b}`),
    ]),
  ];
}

/** Finds what nearly always holds between the labels of one document. Each group is the fields of one class. */
export function learnRelations(groups: { targets: Target[]; labels: JsonObject[] }[]): Relations {
  const rules = groups.flatMap(({ targets, labels }) => {
    const lookups = labels.map((values) => {
      const lookup = new Worksheet(targets, { values, details: {} }).lookup();
      return memoize((path: string) => lookup(path, true));
    });
    return possibleRules(targets, labels).flatMap((rule) => {
      const formula = parseFormula(rule);
      const outcomes = lookups.flatMap((lookup) => evaluate(formula, lookup, TOLERANCE) ?? []);
      const [held, tested] = [outcomes.filter(Boolean).length, outcomes.length];
      const enough = held >= (rule.includes("<=") ? FEWEST.order : FEWEST.equation);
      return enough && held >= NEARLY_ALWAYS * tested ? [{ rule, held, tested }] : [];
    });
  });
  const sharing = groups.flatMap(({ targets, labels }) =>
    pairsOf(targets.filter(({ field }) => field.kind !== "list"))
      .filter(
        ([a, b]) =>
          labels.length < FEWEST.documents ||
          labels.some((values) => shareWords(valueAt(values, a.names), valueAt(values, b.names))),
      )
      .map(([a, b]): [string, string] => [a.path, b.path]),
  );
  return { rules, sharing: groups.some(({ labels }) => labels.length >= FEWEST.documents) ? sharing : null };
}

export const describeRelations = ({ rules, sharing }: Relations): string[] => [
  ...rules.map(({ rule, held, tested }) => `${rule} (held in ${held} of ${tested} labelled documents).`),
  ...(sharing ? ["Two fields are not read from the same words, unless their labels have shared words."] : []),
];
