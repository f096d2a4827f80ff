import { countBy, maxBy, sum, uniq } from "es-toolkit";
import type { FinishField } from "@/lib/config/finish-settings";
import { askedIn, inFormula, type PrintedKind, parseFormula, pathsIn } from "@/lib/config/formula";
import type { Page } from "@/lib/documents/page";
import { findPrinted } from "@/lib/learning/find-printed";
import { evaluate, type Lookup, operandOf, writtenAs } from "@/lib/pipeline/finish/evaluate";
import { Worksheet } from "@/lib/pipeline/finish/worksheet";
import type { PlacedValue } from "@/lib/pipeline/placed-values";
import { belongsTo, isChoice, type Target } from "@/lib/schema/targets";
import { type DayOrder, inferDayOrder, readDate } from "@/lib/values/dates";
import { isBlank, type Json, type JsonObject, type Scalar, valueAt } from "@/lib/values/json";
import { sameValue } from "@/lib/values/kinds/compare";
import { KINDS } from "@/lib/values/kinds/kinds";
import { findRule, type Rule } from "./find-rule";
import { isVerbatim, phrasesSaid, printedValues, vocabularyOf } from "./printed-values";
import type { Inputs, Numeric } from "./terms";

/** One value or column, and the labelled documents of its class. */
export type RuleTask = { path: string; targets: Target[]; examples: { pages: Page[]; values: JsonObject }[] };

type Case = { example: number; pages: Page[]; sheet: Worksheet; cell: PlacedValue };

/** More would take longer and prove no more. */
const MOST = { cases: 60, inputs: 10 };
/** The share of labels that a rule must give: of all, or of those that are not printed, where a blank is the other choice. */
const SHARE = { always: 0.7, unprinted: 0.4 };

function casesOf({ path, targets, examples }: RuleTask): Case[] {
  const owner = targets.find((target) => belongsTo(path, target.path));
  return examples.flatMap(({ pages, values }, example) => {
    if (!owner || valueAt(values, owner.names) === undefined) return [];
    const sheet = new Worksheet(targets, { values, details: {} });
    return sheet.cellsAt(path).map((cell) => ({ example, pages, sheet, cell }));
  });
}

const evenly = <Item>(items: Item[], most: number) =>
  items.length <= most ? items : Array.from({ length: most }, (_, at) => items[Math.floor((at * items.length) / most)]);

const isPrinted = (pages: Page[], value: Scalar) => !isBlank(value) && findPrinted(pages, value).length > 0;

/** A text that stands there only in other capitals or punctuation counts for less, as it may itself come from a rule. */
function printedShare(cases: Case[], path: string): number {
  const shares = evenly(cases, 12).flatMap(({ pages, sheet, cell }) => {
    const value = sheet.cellsAt(path, cell)[0]?.value;
    if (isBlank(value)) return [];
    if (!isPrinted(pages, value)) return 0;
    return typeof value === "number" || isVerbatim(pages, String(value)) ? 1 : 0.8;
  });
  return sum(shares) / (shares.length || 1);
}

/** The order of day and month that these fields' labels share, if some need one and none contradicts it. */
function orderOf(cases: Case[], paths: string[]): DayOrder | undefined {
  const cells = cases.flatMap(({ sheet }) => paths.flatMap((path) => sheet.cellsAt(path)));
  const dates = cells.flatMap(({ value }) => readDate(String(value)) ?? []);
  const order = inferDayOrder(dates);
  const against = dates.filter(({ proves }) => proves && proves !== order).length;
  return order && dates.some(({ ambiguous }) => ambiguous) && against <= dates.length / 12 ? order : undefined;
}

/** The other fields, as terms. One that is not printed will not be read either, unless it is a choice or has a rule. */
function inputsOf(cases: Case[], own: string, { computed, later }: Others): Inputs {
  const inputs: Inputs = { numbers: [], dates: [], texts: [], durations: [] };
  const fields = new Map(
    cases.flatMap(({ sheet }) => [...sheet.byPointer.values()].map(({ path, field }) => [path, field] as const)),
  );
  const listOf = (path: string) => path.slice(0, path.lastIndexOf("[]") + 1);
  for (const [path, field] of fields) {
    if (path === own || later.includes(path) || path.includes("}")) continue;
    const share = isChoice(field) ? 1 : computed.includes(path) ? 0.8 : printedShare(cases, path);
    // A number is often on the page by chance.
    if (share < (field.type ? 0.8 : 0.5)) continue;
    const [name, bits] = [inFormula(path), Math.log2(fields.size) + 16 * (1 - share)];
    const order = orderOf(cases, [path]);
    const lookups = cases.map(({ sheet, cell }) => sheet.lookup(cell, order));
    const operands = lookups.flatMap((lookup) => lookup(path, false).filter((operand) => operand !== null));
    const mostly = (test: (operand: (typeof operands)[number]) => unknown) =>
      operands.filter(test).length > 0.6 * operands.length;
    const isDate = mostly(({ text }) => readDate(text));
    const isNumber = !isDate && mostly(({ number }) => number !== null);
    const numeric = (text: string): Numeric => {
      const formula = parseFormula(text);
      const values = lookups.map((lookup) => evaluate(formula, lookup));
      return {
        text,
        bits: bits + (text === name ? 0 : 2),
        values: values.map((value) => (typeof value === "number" ? value : null)),
      };
    };
    if (listOf(path) && listOf(path) !== listOf(own)) {
      const calls = isDate ? ["min", "max"] : isNumber ? ["sum", "count", "max", "min"] : ["count"];
      inputs[isDate ? "dates" : "numbers"].push(...calls.map((call) => numeric(`${call}(${name})`)));
      continue;
    }
    if (isDate || isNumber) inputs[isDate ? "dates" : "numbers"].push(numeric(name));
    if (isNumber && listOf(path)) inputs.numbers.push(numeric(`sum(${name})`));
    if (isNumber && field.type && operands.length < cases.length) inputs.numbers.push(numeric(`first(${name}, 0)`));
    if (isDate || field.type) continue;
    const values = lookups.map((lookup) => lookup(path, false)[0]?.text ?? null);
    inputs[mostly(({ text }) => KINDS.duration.meaningOf(text)) ? "durations" : "texts"].push({
      text: name,
      bits,
      values,
    });
  }
  const fallbacks = (terms: Numeric[]) =>
    terms.flatMap((a) =>
      terms
        .filter((b) => a.values.filter((value, at) => value === null && b.values[at] !== null).length > 1)
        .map((b) => ({
          text: `first(${a.text}, ${b.text})`,
          bits: a.bits + b.bits,
          values: a.values.map((value, at) => value ?? b.values[at]),
        })),
    );
  const shortest = <Each extends { bits: number; values: unknown[] }>(terms: Each[], most = MOST.inputs) =>
    terms
      .toSorted((a, b) => a.bits - b.bits)
      .filter((term, at, all) => all.findIndex(({ values }) => values.join() === term.values.join()) === at)
      .slice(0, most);
  return {
    numbers: shortest(inputs.numbers, 3 * MOST.inputs),
    dates: shortest([...inputs.dates, ...fallbacks(inputs.dates)]),
    texts: shortest(inputs.texts, 2 * MOST.inputs),
    durations: shortest(inputs.durations),
  };
}

/** The paths of the values that are computed before this one, and after it. */
type Others = { computed: string[]; later: string[] };

export type LearnedRule = Rule & { dayOrder?: DayOrder };

/** With `always`, a rule for all of the labels. Otherwise, for those that are not printed. */
export function learnRule(task: RuleTask & Others & { always: boolean }): LearnedRule | undefined {
  const { path, always } = task;
  const all = evenly(casesOf(task), MOST.cases);
  const cases = always ? all : all.filter(({ pages, cell }) => !isPrinted(pages, cell.value));
  if (cases.length === 0) return undefined;
  const labels = cases.map(({ cell }) => (isBlank(cell.value) ? null : String(cell.value)));
  const { field } = cases[0].cell;
  // Short values are printed somewhere by chance.
  const isRead = printedShare(cases, path) >= 0.75 && labels.some((label) => label !== null && label.length > 4);
  const mayBeHidden = !path.includes("[]") && !isChoice(field) && !isRead;
  const rule = findRule({
    labels,
    isNumeric: field.type !== undefined,
    inputs: inputsOf(cases, path, task),
    words: cases.map(({ pages }) => vocabularyOf(pages)),
    printed: mayBeHidden
      ? (kind) => cases.map(({ pages }) => uniq(printedValues(pages, kind).map(({ value }) => value)))
      : undefined,
    share: always ? SHARE.always : SHARE.unprinted,
  });
  return rule && { ...rule, dayOrder: orderOf(all, pathsIn(parseFormula(rule.formula))) };
}

/** What a rule implies for one document. A key that is absent teaches nothing. */
export type Implied = {
  /** The printed value that gives the label. */
  printed?: Json;
  /** The label comes from the rule and is not on the page, so the field's reader should leave it blank. */
  isDerived?: boolean;
};

/** Works a formula backwards, for each example, by trying every printed value in it. So it serves any formula, a person's too. */
export function impliedBy(task: RuleTask & { rule: FinishField }): Implied[] {
  const formula = parseFormula(task.rule.compute ?? "");
  const [kind] = askedIn(formula, "printed") as (PrintedKind | undefined)[];
  const fitting = casesOf(task).map(({ example, pages, sheet, cell }) => {
    const lookup: Lookup = sheet.lookup(cell, task.rule.dayOrder);
    const says = phrasesSaid(pages, askedIn(formula, "says"));
    const gives = (value: Scalar) => {
      const result = writtenAs(cell.field, evaluate(formula, lookup, 0, { says, printed: operandOf(value) }));
      return sameValue({ kind: cell.field.kind, comparator: { method: "value" } }, cell.value, result);
    };
    const needsNone = gives(null);
    const options =
      kind && !needsNone
        ? printedValues(pages, kind).filter(({ value }) => gives(kind === "number" ? Number(value) : value))
        : [];
    return { example, needsNone, options, isOnPage: isPrinted(pages, cell.value) };
  });
  // Of several values that fit, the one meant is likeliest to stand after the word that it does in other documents.
  const captions = countBy(
    fitting.flatMap(({ options }) => uniq(options.map(({ caption }) => ` ${caption}`))),
    (caption) => caption,
  );
  return task.examples.map((_, index) => {
    const own = fitting.find(({ example }) => example === index);
    const best = maxBy(own?.options ?? [], ({ caption }) => captions[` ${caption}`]);
    if (!own || !(best || own.needsNone)) return {};
    return { printed: best ? (kind === "number" ? Number(best.value) : best.value) : null, isDerived: !own.isOnPage };
  });
}
