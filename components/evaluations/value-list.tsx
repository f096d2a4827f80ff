"use client";

import { sumBy } from "es-toolkit";
import { CircleCheck, X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { useCall } from "@/components/use-call";
import { formatWhole } from "@/lib/format";
import type { Cell } from "@/lib/scoring/score";
import type { ValueFilter } from "@/lib/server/evaluations/list-values";
import { OUTCOMES } from "./outcome";
import { ValueTable } from "./value-table";

/** What a list of values is narrowed to. */
export type Scope = { name: string; filter: ValueFilter };

export type Scoping = { scope: Scope | null; onScope(scope: Scope | null): void };

function ScopeChip({ name, onClear }: { name: string; onClear(): void }) {
  return (
    <Button size="sm" aria-label={`Stop narrowing to ${name}`} onClick={onClear}>
      <span className="max-w-48 truncate">{name}</span>
      <X aria-hidden />
    </Button>
  );
}

interface ValueListProps extends Scoping {
  projectId: string;
  evaluationId: string;
  isTest: boolean;
}

/** An evaluation's wrong values by kind, and its right ones. */
export function ValueList({ projectId, evaluationId, isTest, scope, onScope }: ValueListProps) {
  const [shown, setShown] = useState<Cell["outcome"] | "errors">(scope?.filter.outcome ?? "errors");
  const [limit, setLimit] = useState(50);
  const filter = { ...scope?.filter, outcome: shown === "errors" ? undefined : shown };
  const list = useCall("listValues", { projectId, evaluationId, filter, limit }, { keepPreviousData: true });

  const outcomes = (Object.keys(OUTCOMES) as Cell["outcome"][]).map((value) => ({
    value,
    count: list.data?.outcomes[value] ?? 0,
  }));
  const errors = sumBy(outcomes, ({ value, count }) => (value === "right" ? 0 : count));
  const options = [
    { value: "errors" as const, label: list.data ? `All errors ${formatWhole(errors)}` : "All errors" },
    ...outcomes
      .filter(({ value, count }) => count > 0 || value === shown)
      .map(({ value, count }) => ({ value, label: `${OUTCOMES[value].label} ${formatWhole(count)}` })),
  ];

  return (
    <Card
      flush
      title="Expected against actual"
      description="Choose a value to see it on its page, and why it was given."
      actions={scope && <ScopeChip name={scope.name} onClear={() => onScope(null)} />}
    >
      {isTest && (
        <Notice tone="doubt" className="mx-4 mt-3">
          These are test documents. To improve a config, study the tuning set's errors: a change made to fix these
          flatters its test score.
        </Notice>
      )}
      <div className="overflow-x-auto px-4 pt-3 pb-1">
        <Segmented label="Kind of value" options={options} value={shown} onChange={setShown} />
      </div>
      <Loaded from={list}>
        {({ values, total }) =>
          total === 0 ? (
            <EmptyState icon={CircleCheck} title={shown === "errors" ? "No errors here" : "None of this kind here"} />
          ) : (
            <ValueTable
              projectId={projectId}
              values={values.map(({ cell, ...document }) => ({
                ...document,
                answers: [{ label: "Actual", evaluationId, cell }],
              }))}
              total={total}
              onMore={() => setLimit(limit * 4)}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
