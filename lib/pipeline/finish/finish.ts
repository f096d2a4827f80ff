import { sortBy } from "es-toolkit";
import type { FinishField, FinishSettings } from "@/lib/config/finish-settings";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { compilePattern } from "@/lib/config/pattern";
import type { Evidence } from "@/lib/documents/page";
import { type Answer, withFlags } from "@/lib/learning/found";
import { mapPlacedValues, type PlacedValue } from "@/lib/pipeline/placed-values";
import type { Fields } from "@/lib/pipeline/prediction";
import { withReason } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import { isBlank, nest, type Scalar, toPointer, valueAt } from "@/lib/values/json";
import { evaluate, operandOf, rowPathsIn, writtenAs } from "./evaluate";
import { formatValue } from "./format-value";
import { Worksheet } from "./worksheet";

/** What formulas asked of the document itself. */
export type FromPages = {
  /** By the path of the field whose formula uses `printed`. */
  printed: Record<string, Answer>;
  /** The phrases of `says` that it has. */
  says: string[];
};

function compute(sheet: Worksheet, cell: PlacedValue, own: FinishField, pages?: FromPages): void {
  const { compute: text, overwrite, printed, dayOrder, reliability = 1 } = own;
  if (!text || !(overwrite || printed === false || isBlank(cell.value))) return;
  const formula = parseFormula(text);
  const helper = pages && Object.hasOwn(pages.printed, cell.path) ? pages.printed[cell.path] : undefined;
  const document = { says: pages?.says ?? [], printed: operandOf((helper?.value ?? null) as Scalar) };
  const result = evaluate(formula, sheet.lookup(cell, dayOrder), 0, document);
  if (result === null && printed !== false) return;

  const cells = pathsIn(formula).flatMap((path) => sheet.cellsAt(path, cell));
  const inputs = [
    ...cells.map((input) => ({ value: input.value, evidence: sheet.evidenceOf(input) })),
    ...(helper ? [helper] : []),
  ];
  const evidence = sortBy(
    inputs.map((input) => input.evidence),
    ["confidence"],
  );
  // A blank from values that are all there, as for a key that a code table lacks, is a gap in the rule.
  const isGap = result === null && !inputs.some(({ value }) => isBlank(value));
  const { page = null, box = null } = evidence.find((each) => each.box) ?? {};
  const computed: Evidence = {
    confidence: isGap ? 0 : reliability * (evidence[0]?.confidence ?? 1),
    page,
    box,
    by: "rule",
    reasons: [`Computed as ${text}.`, ...(helper?.value ? [`The printed value is “${helper.value}”.`] : [])],
  };
  const value = writtenAs(cell.field, result);
  if (printed === false) sheet.details[toPointer(cell.steps)] = computed;
  sheet.write(
    cell,
    value,
    withFlags(
      computed,
      evidence.flatMap(({ flags = [] }) => flags),
    ),
  );
}

function format(sheet: Worksheet, cell: PlacedValue, { format: steps = [] }: FinishField): void {
  const value = steps.reduce(
    (current, step) => formatValue(current, "date" in step ? { order: sheet.habits.order, ...step } : step),
    cell.value,
  );
  const reason = isBlank(cell.value) ? "The config gives this where none is read." : `Rewritten from “${cell.value}”.`;
  if (value !== cell.value) sheet.write(cell, value, withReason(sheet.evidenceOf(cell), reason));
}

function checkValue(sheet: Worksheet, cell: PlacedValue, { required, matches }: FinishField): void {
  if (isBlank(cell.value)) {
    if (required) sheet.flag(cell, "A value is required here.");
  } else if (matches && !compilePattern(matches).testExact(String(cell.value))) {
    sheet.flag(cell, `It does not match the pattern ${matches}.`);
  }
}

/** A rule over the cells of a row is checked for each row. One that lacks a value passes. */
function checkRule(sheet: Worksheet, name: string, { rule, tolerance }: FinishSettings["checks"][string]): void {
  const formula = parseFormula(rule);
  const rowPaths = rowPathsIn(formula);
  for (const from of rowPaths.length > 0 ? sheet.cellsAt(rowPaths[0]) : [undefined]) {
    if (evaluate(formula, sheet.lookup(from), tolerance) !== 0) continue;
    const involved = (from ? rowPaths : pathsIn(formula)).flatMap((path) => sheet.cellsAt(path, from));
    for (const cell of involved) sheet.flag(cell, `The check “${name}” fails: ${rule}.`);
  }
}

/** Computes and formats each field, in the order of the config, and then checks them all. */
export function finish(job: {
  targets: Target[];
  fields: Fields;
  settings: FinishSettings;
  pages?: FromPages;
}): Fields {
  const { targets, fields, settings, pages } = job;
  const sheet = new Worksheet(targets, fields);
  for (const [path, own] of Object.entries(settings.fields)) {
    for (const cell of sheet.cellsAt(path)) {
      compute(sheet, cell, own, pages);
      format(sheet, cell, own);
      checkValue(sheet, cell, own);
    }
  }
  for (const [name, check] of Object.entries(settings.checks)) checkRule(sheet, name, check);

  const finished = ({ steps }: PlacedValue) => sheet.byPointer.get(toPointer(steps))?.value ?? null;
  const entries = targets.map((target) => {
    const value = valueAt(fields.values, target.names);
    return {
      names: target.names,
      value: target.field.kind === "list" && !value ? null : mapPlacedValues(target, value, finished, target.names),
    };
  });
  return { values: { ...fields.values, ...nest(entries) }, details: sheet.details };
}
