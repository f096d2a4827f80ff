import type { Target } from "@/lib/schema/targets";
import type { Comparator } from "@/lib/values/comparator";
import { isBlank, type Json, toPointer, valueAt } from "@/lib/values/json";
import { countRows, pairRows } from "./pair-rows";
import { agree, type Column, type Row, type RowShape, readRow, rowShape } from "./rows";
import type { Cell, DocumentScore } from "./score";
import { addRows } from "./tally";

/** A value, with the JSON Pointer at which it stands. */
type Placed<T> = { value: T; at: string };

function outcomeOf(column: Column, at: number, expected: Row | undefined, actual: Row | undefined): Cell["outcome"] {
  const [wanted, given] = [expected?.codes[at] ?? 0, actual?.codes[at] ?? 0];
  if (agree(column, wanted, given)) return "right";
  if (given === 0) return "missing";
  if (wanted === 0) return "invented";
  return expected?.meanings[at] === actual?.meanings[at] ? "format" : "wrong";
}

const answering = (cells: Cell[], question: Json | undefined): Cell[] =>
  isBlank(question) ? cells : cells.map((cell) => ({ ...cell, question: String(question) }));

function rowCells(shape: RowShape, expected: Placed<Row> | null, actual: Placed<Row> | null, inList: boolean): Cell[] {
  const cells = shape.columns.flatMap((column, at): Cell | [] =>
    column.isGiven
      ? []
      : {
          field: column.path,
          expectedAt: expected && expected.at + toPointer(column.names),
          actualAt: actual && actual.at + toPointer(column.names),
          expected: expected?.value.values[at] ?? null,
          actual: actual?.value.values[at] ?? null,
          outcome: outcomeOf(column, at, expected?.value, actual?.value),
          weight: column.weight,
          ...(column.creditOf && {
            credit: column.creditOf(expected?.value.codes[at] ?? 0, actual?.value.codes[at] ?? 0),
          }),
        },
  );
  const inner = shape.lists.flatMap((list, at) => {
    const [wanted, given] = [expected?.value.lists[at] ?? [], actual?.value.lists[at] ?? []];
    const place = (owner: Placed<Row> | null, row: Row | undefined) =>
      owner && row ? { value: row, at: owner.at + toPointer([...list.names, row.index]) } : null;
    const partners = new Map(pairRows(list.shape, wanted, given));
    const paired = new Set(partners.values());
    return [
      ...wanted.flatMap((row) => rowCells(list.shape, place(expected, row), place(actual, partners.get(row)), true)),
      ...given.flatMap((row) => (paired.has(row) ? [] : rowCells(list.shape, null, place(actual, row), true))),
    ];
  });
  // Where a question has no answer, a blank is the right one.
  const asked = shape.columns.findIndex(({ isGiven }) => isGiven);
  if (asked >= 0) return answering([...cells, ...inner], (expected ?? actual)?.value.values[asked]);
  // Blank cells of a list would let a sparse table score well for being empty.
  return [...cells.filter((cell) => !inList || cell.expected !== null || cell.actual !== null), ...inner];
}

/** Scores the targets that the label has a key for. */
export function scoreFields(
  targets: Target[],
  fallback: Comparator | undefined,
  truth: Placed<Json | undefined>,
  prediction: Placed<Json | undefined> | null,
): DocumentScore {
  const scores = targets
    .filter(({ names }) => valueAt(truth.value, names) !== undefined)
    .map(({ field, path, names }) => {
      const shape = rowShape(field, path, fallback);
      const read = ({ value, at }: Placed<Json | undefined>) => ({
        value: readRow(shape, valueAt(value, names)),
        at: at + toPointer(names),
      });
      const [expected, actual] = [read(truth), prediction && read(prediction)];
      return {
        cells: rowCells(shape, expected, actual, false),
        rows: shape.lists.map((list) => countRows(list.shape, expected.value.lists[0], actual?.value.lists[0] ?? [])),
      };
    });
  const question = targets.find(({ field }) => field.kind === "question");
  return {
    cells: answering(
      scores.flatMap(({ cells }) => cells),
      question && valueAt(truth.value, question.names),
    ),
    rows: addRows(scores.flatMap(({ rows }) => rows)),
  };
}
