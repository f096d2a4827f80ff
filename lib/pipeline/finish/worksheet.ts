import type { Evidence } from "@/lib/documents/page";
import { fitValue } from "@/lib/labels/typed-values";
import { FLAGGED_CONFIDENCE, withFlags } from "@/lib/learning/found";
import { type PlacedValue, placedValuesOf } from "@/lib/pipeline/placed-values";
import type { Fields } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import type { DayOrder } from "@/lib/values/dates";
import { type Habits, habitsOf } from "@/lib/values/habits";
import { type Scalar, toPointer, valueAt } from "@/lib/values/json";
import { type Lookup, operandOf } from "./evaluate";

const rowOf = ({ steps }: PlacedValue) =>
  toPointer(steps.slice(0, steps.findLastIndex((step) => typeof step === "number") + 1));

/** One document's values while they are worked on. */
export class Worksheet {
  readonly details: Fields["details"];
  readonly byPointer = new Map<string, PlacedValue>();
  private readonly byPath = new Map<string, PlacedValue[]>();
  private readonly byRow = new Map<string, PlacedValue>();
  readonly habits: Habits;

  constructor(targets: Target[], { values, details }: Fields) {
    this.details = { ...details };
    const cells = targets.flatMap((target) => placedValuesOf(target, valueAt(values, target.names), target.names));
    for (const cell of cells) {
      this.byPointer.set(toPointer(cell.steps), cell);
      this.byRow.set(`${rowOf(cell)} ${cell.path}`, cell);
      if (!this.byPath.has(cell.path)) this.byPath.set(cell.path, []);
      this.byPath.get(cell.path)?.push(cell);
    }
    this.habits = habitsOf(cells.map(({ value }) => value).filter((value) => typeof value === "string"));
  }

  /** The cells under a path: the one in the row of `from` if there is one, or else all. */
  cellsAt(path: string, from?: PlacedValue): PlacedValue[] {
    const inRow = from && this.byRow.get(`${rowOf(from)} ${path}`);
    return inRow ? [inRow] : (this.byPath.get(path) ?? []);
  }

  /** Without an `order`, the document's own dates tell how to read 03/04/20. */
  lookup(from?: PlacedValue, order?: DayOrder): Lookup {
    const habits = { ...this.habits, order: order ?? this.habits.order };
    return (path, whole) => this.cellsAt(path, whole ? undefined : from).map(({ value }) => operandOf(value, habits));
  }

  evidenceOf(cell: PlacedValue): Evidence {
    return this.details[toPointer(cell.steps)] ?? { confidence: FLAGGED_CONFIDENCE, page: null, box: null, by: "rule" };
  }

  flag(cell: PlacedValue, flag: string): void {
    this.details[toPointer(cell.steps)] = withFlags(this.evidenceOf(cell), [flag]);
  }

  write(cell: PlacedValue, value: Scalar, evidence: Evidence): void {
    const fitted = fitValue(cell.field, value);
    if ("problem" in fitted) this.flag(cell, `The config would make this ${value}, which ${fitted.problem}.`);
    else if (fitted.value !== cell.value) {
      cell.value = fitted.value;
      this.details[toPointer(cell.steps)] = evidence;
    }
  }
}
