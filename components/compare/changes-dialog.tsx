"use client";

import { useState } from "react";
import { ValueTable } from "@/components/evaluations/value-table";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";
import { formatWhole } from "@/lib/format";
import type { Compared } from "@/lib/server/compare/compare-configs";
import { named } from "./verdict";

export type Pair = { projectId: string; reference: Compared; config: Compared };
type Part = { field?: string; segment?: string };
type Direction = "better" | "worse";

function Changes({ projectId, reference, config, direction, part }: Pair & { direction: Direction; part?: Part }) {
  const [limit, setLimit] = useState(50);
  const [before, after] = [reference, config].map(({ title, figure }) => ({
    label: title,
    evaluationId: figure?.evaluationId ?? "",
  }));
  const evaluationIds: [string, string] = [before.evaluationId, after.evaluationId];
  return (
    <Loaded
      from={useCall("listChanges", { projectId, evaluationIds, direction, limit, ...part }, { keepPreviousData: true })}
    >
      {({ changes, total }) => (
        <div className="overflow-hidden rounded-lg border">
          <ValueTable
            projectId={projectId}
            total={total}
            onMore={() => setLimit(limit * 4)}
            values={changes.map((change) => ({
              ...change,
              answers: [
                { ...before, cell: change.before },
                { ...after, cell: change.after },
              ],
            }))}
          />
        </div>
      )}
    </Loaded>
  );
}

/** "12 better, 3 worse", each opening those very values. */
export function BetterAndWorse({ counts, part, ...pair }: Pair & { counts: Record<Direction, number>; part?: Part }) {
  const where = part?.field ?? part?.segment;
  return (
    <span>
      {(["better", "worse"] as const).map((direction) => {
        const words = `${formatWhole(counts[direction])} ${direction}`;
        const trigger = (
          <button
            type="button"
            className={`whitespace-nowrap underline underline-offset-2 print:no-underline ${direction === "better" ? "text-good" : "text-wrong"}`}
          >
            {words}
          </button>
        );
        return (
          <span key={direction} className="text-muted">
            {direction === "worse" && ", "}
            {counts[direction] === 0 ? (
              <span className="whitespace-nowrap">{words}</span>
            ) : (
              <Dialog
                size="lg"
                trigger={trigger}
                title={where ? `${where}: ${words}` : words}
                description={`Values that ${named(pair.config)} has ${direction === "better" ? "right" : "wrong"} and ${named(pair.reference)} has ${direction === "better" ? "wrong" : "right"}. Choose one to see it on its page.`}
              >
                <Changes {...pair} direction={direction} part={part} />
              </Dialog>
            )}
          </span>
        );
      })}
    </span>
  );
}
