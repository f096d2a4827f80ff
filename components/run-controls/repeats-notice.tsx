"use client";

import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import { useCall } from "@/components/use-call";
import { formatPercent } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";

const REFRESH_MILLISECONDS = 3000;

/** Where a run stands among those that were launched with it, to take the best of. */
export function RepeatsNotice({ run: { projectId, id: runId } }: { run: RunView }) {
  const { data } = useCall(
    "getRepeats",
    { projectId, runId },
    {
      refreshInterval: (latest) => (latest?.runs.every(({ hasEnded }) => hasEnded) ? 0 : REFRESH_MILLISECONDS),
    },
  );
  if (!data || data.runs.length < 2) return null;
  const haveEnded = data.runs.every(({ hasEnded }) => hasEnded);
  return (
    <Notice tone="accent" className="flex flex-wrap gap-x-4">
      <span>Best of {data.runs.length}, by accuracy on the tuning set:</span>
      {data.runs.map(({ id, number, best }) => (
        <Link
          key={id}
          href={`/projects/${projectId}/runs/${id}`}
          aria-current={id === runId ? "page" : undefined}
          className="underline aria-[current]:font-semibold aria-[current]:no-underline"
        >
          Run {number}, {best ? formatPercent(best.accuracy) : "no result yet"}
          {id === data.leaderId && best && (haveEnded ? " (wins)" : " (leads)")}
        </Link>
      ))}
    </Notice>
  );
}
