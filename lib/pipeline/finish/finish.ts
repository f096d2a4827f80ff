import type { FinishField, FinishSettings } from "@/lib/config/finish-settings";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { compilePattern } from "@/lib/config/pattern";
import type { Evidence } from "@/lib/documents/page";
import { fitValue } from "@/lib/labels/typed-values";
import { type Cell, cellsOf, mapCells, nest } from "@/lib/pipeline/cells";
import type { Fields } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import { type DayOrder, inferDayOrder, readDate } from "@/lib/values/dates";
import { isBlank, type Scalar, toPointer, valueAt } from "@/lib/values/json";
import { type DecimalMark, inferDecimalMark, readNumber } from "@/lib/values/numbers";
import { evaluate, type Lookup, rowPathsIn } from "./evaluate";
import { formatValue } from "./format-value";

const DAY = 86_400_000;
/** A value that fails a check may still be right, but it must not pass for sure. */
const FLAGGED_CONFIDENCE = 0.5;

const rowOf = ({ steps }: Cell) =>
  toPointer(steps.slice(0, steps.findLastIndex((step) => typeof step === "number") + 1));

/** One document's values while they are worked on. */
class Worksheet {
  readonly details: Fields["details"];
  readonly byPointer = new Map<string, Cell>();
  private readonly byPath = new Map<string, Cell[]>();
  private readonly byRow = new Map<string, Cell>();
  readonly dayOrder: DayOrder | undefined;
  private readonly mark: DecimalMark | undefined;

  constructor(targets: Target[], { values, details }: Fields) {
    this.details = { ...details };
    const cells = targets.flatMap((target) => cellsOf(target, valueAt(values, target.names), target.names));
    for (const cell of cells) {
      this.byPointer.set(toPointer(cell.steps), cell);
      this.byRow.set(`${rowOf(cell)} ${cell.path}`, cell);
      this.byPath.get(cell.path)?.push(cell) ?? this.byPath.set(cell.path, [cell]);
    }
    const texts = cells.map(({ value }) => value).filter((value) => typeof value === "string");
    this.dayOrder = inferDayOrder(texts.map(readDate)) ?? undefined;
    this.mark = inferDecimalMark(texts) ?? undefined;
  }

  /** The cells under a path: the one in the row of `from` if there is one, or else all. */
  cellsAt(path: string, from?: Cell): Cell[] {
    const inRow = from && this.byRow.get(`${rowOf(from)} ${path}`);
    return inRow ? [inRow] : (this.byPath.get(path) ?? []);
  }

  /** A date counts in days, so that dates can be compared and subtracted. */
  private numberIn({ value }: Cell): number | null {
    if (typeof value !== "string") return value === null ? null : Number(value);
    const date = readDate(value);
    if (!date) return readNumber(value, this.mark)?.value ?? null;
    if (date.ambiguous && !this.dayOrder) return null;
    const { year, month, day } = date[this.dayOrder ?? "day-first"];
    return Date.UTC(year, month - 1, day) / DAY;
  }

  lookup(from?: Cell): Lookup {
    return (path, whole) => this.cellsAt(path, whole ? undefined : from).map((cell) => this.numberIn(cell));
  }

  evidenceOf(cell: Cell): Evidence {
    return this.details[toPointer(cell.steps)] ?? { confidence: FLAGGED_CONFIDENCE, page: null, box: null, by: "rule" };
  }

  flag(cell: Cell, flag: string): void {
    const { flags = [], confidence, ...evidence } = this.evidenceOf(cell);
    const flagged = {
      ...evidence,
      confidence: Math.min(confidence, FLAGGED_CONFIDENCE),
      flags: [...new Set([...flags, flag])],
    };
    this.details[toPointer(cell.steps)] = flagged;
  }

  write(cell: Cell, value: Scalar, evidence: Evidence): void {
    const fitted = fitValue(cell.field, value);
    if ("problem" in fitted) this.flag(cell, `The config would make this ${value}, which ${fitted.problem}.`);
    else if (fitted.value !== cell.value) {
      cell.value = fitted.value;
      this.details[toPointer(cell.steps)] = evidence;
    }
  }
}

function compute(sheet: Worksheet, cell: Cell, { compute: text, overwrite }: FinishField): void {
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

function format(sheet: Worksheet, cell: Cell, { format: steps = [] }: FinishField): void {
  const value = steps.reduce(
    (current, step) => formatValue(current, "date" in step ? { order: sheet.dayOrder, ...step } : step),
    cell.value,
  );
  const evidence = sheet.evidenceOf(cell);
  const reason = isBlank(cell.value) ? "The config gives this where none is read." : `Rewritten from “${cell.value}”.`;
  if (value !== cell.value) sheet.write(cell, value, { ...evidence, reasons: [...(evidence.reasons ?? []), reason] });
}

function checkValue(sheet: Worksheet, cell: Cell, { required, matches }: FinishField): void {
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

  const finished = ({ steps }: Cell) => sheet.byPointer.get(toPointer(steps))?.value ?? null;
  const entries = targets.map((target) => {
    const value = valueAt(fields.values, target.names);
    return {
      names: target.names,
      value: target.field.kind === "list" && !value ? null : mapCells(target, value, finished, target.names),
    };
  });
  return { values: { ...fields.values, ...nest(entries) }, details: sheet.details };
}
