import type { FinishField, FinishSettings } from "@/lib/config/finish-settings";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { compilePattern } from "@/lib/config/pattern";
import { mapPlacedValues, type PlacedValue } from "@/lib/pipeline/placed-values";
import type { Fields } from "@/lib/pipeline/prediction";
import { withReason } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import { isBlank, nest, toPointer, valueAt } from "@/lib/values/json";
import { evaluate, rowPathsIn } from "./evaluate";
import { formatValue } from "./format-value";
import { DAY, Worksheet } from "./worksheet";

function compute(sheet: Worksheet, cell: PlacedValue, { compute: text, overwrite }: FinishField): void {
  if (!text || !(overwrite || isBlank(cell.value))) return;
  const formula = parseFormula(text);
  const value = evaluate(formula, sheet.lookup(cell));
  if (value === null) return;
  const inputs = pathsIn(formula).flatMap((path) => sheet.cellsAt(path, cell));
  const confidence = inputs.reduce((least, input) => Math.min(least, sheet.evidenceOf(input).confidence), 1);
  const written = cell.field.kind === "date" ? new Date(value * DAY).toJSON()?.slice(0, 10) : value;
  sheet.write(cell, written ?? null, {
    confidence,
    page: null,
    box: null,
    by: "rule",
    reasons: [`Computed as ${text}.`],
  });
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
export function finish(job: { targets: Target[]; fields: Fields; settings: FinishSettings }): Fields {
  const { targets, fields, settings } = job;
  const sheet = new Worksheet(targets, fields);
  for (const [path, own] of Object.entries(settings.fields)) {
    for (const cell of sheet.cellsAt(path)) for (const step of [compute, format, checkValue]) step(sheet, cell, own);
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
