"use client";

import clsx from "clsx";
import { isEqual, uniq } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { Card } from "@/components/ui/card";
import type { Scoping } from "./value-list";

const nameOf = (name: string | null) => name ?? "None of these";

export function ConfusionTable({
  pairs,
  scope,
  onScope,
}: { pairs: NonNullable<ResultOf<"getEvaluation">["confusion"]> } & Scoping) {
  const classes = uniq(pairs.flatMap(({ expected, actual }) => [expected, actual])).sort(
    (a, b) => Number(a === null) - Number(b === null) || nameOf(a).localeCompare(nameOf(b)),
  );

  function square(expected: string | null, actual: string | null) {
    const count = pairs.find((pair) => pair.expected === expected && pair.actual === actual)?.count;
    if (!count) return null;
    const isRight = expected === actual;
    const name = `${nameOf(expected)} taken for ${nameOf(actual)}`;
    const pressed = isEqual(scope?.filter.pair, [expected, actual]);
    return (
      <button
        type="button"
        aria-label={`${name}: ${count}`}
        title={name}
        aria-pressed={pressed}
        onClick={() =>
          onScope(
            pressed ? null : { name, filter: { pair: [expected, actual], outcome: isRight ? "right" : undefined } },
          )
        }
        className={clsx(
          "block size-full rounded-sm font-semibold aria-pressed:ring-2",
          isRight ? "bg-good-soft text-good" : "bg-wrong-soft text-wrong",
        )}
      >
        {count}
      </button>
    );
  }

  return (
    <Card
      title="Confusion table"
      description="A row is the labelled class; a column is the predicted one, by the same numbers."
    >
      <div className="relative overflow-x-auto">
        <table className="w-full border-separate border-spacing-0.5 text-[13px]">
          <thead>
            <tr>
              <td />
              {classes.map((name, index) => (
                <th
                  key={name ?? ""}
                  scope="col"
                  title={nameOf(name)}
                  className="min-w-8 font-normal text-muted text-xs"
                >
                  {index + 1}
                  <span className="sr-only">{nameOf(name)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map((expected, index) => (
              <tr key={expected ?? ""}>
                <th scope="row" className="w-px whitespace-nowrap pr-3 text-left font-normal">
                  <span className="mr-2 text-muted text-xs">{index + 1}</span>
                  {nameOf(expected)}
                </th>
                {classes.map((actual) => (
                  <td key={actual ?? ""} className="h-8 rounded-sm bg-canvas p-0">
                    {square(expected, actual)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
