"use client";

import clsx from "clsx";
import { Check, X } from "lucide-react";
import Link from "next/link";
import { useEffect, useRef } from "react";
import { ConfigDiff } from "@/components/configs/config-diff";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatPercent } from "@/lib/format";
import type { IterationView, RunView } from "@/lib/server/runs/get-run";
import type { IterationChoice } from "./iteration-choice";

function Story({ projectId, iteration }: { projectId: string; iteration: IterationView }) {
  const { config } = iteration;
  return (
    <div className="space-y-2 px-4 pb-3 text-[13px]">
      <p>
        <span className="font-medium">Hypothesis. </span>
        <span className="text-muted">{iteration.hypothesis}</span>
      </p>
      <p>
        <span className="font-medium">Verdict. </span>
        <span className="text-muted">{iteration.verdict}</span>
      </p>
      {config.parentId && <ConfigDiff projectId={projectId} beforeId={config.parentId} afterId={config.id} />}
      <Link className="link inline-block text-xs" href={`/projects/${projectId}/configs/${config.id}`}>
        Open config {config.number}
      </Link>
    </div>
  );
}

/** Newest first, with the chosen iteration unfolded. */
export function IterationLog({ run, chosen, onChoose }: { run: RunView } & IterationChoice) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const box = list.current;
    const row = box?.querySelector<HTMLElement>(`[data-iteration="${chosen}"]`);
    // Not scrollIntoView, which would move the whole page under someone who is reading further down.
    if (box && row && (row.offsetTop < box.scrollTop || row.offsetTop > box.scrollTop + box.clientHeight / 2)) {
      box.scrollTop = row.offsetTop - row.clientTop - 72;
    }
  }, [chosen]);

  return (
    <Card
      flush
      title="Iterations"
      description="What was tried and why, with its accuracy on the tuning set."
      className="flex flex-col"
    >
      <ol ref={list} className="relative min-h-80 flex-1 basis-0 divide-y overflow-y-auto">
        {run.iterations.toReversed().map((iteration) => {
          const open = iteration.number === chosen;
          const stands = iteration.kept && !iteration.isUndone;
          const Mark = stands ? Check : X;
          return (
            <li key={iteration.number} data-iteration={iteration.number} className={clsx(open && "bg-canvas")}>
              <button
                type="button"
                aria-expanded={open}
                onClick={() => onChoose(iteration.number)}
                className="-outline-offset-2 flex w-full items-start gap-2 px-4 py-2 text-left text-[13px] leading-5 hover:bg-canvas"
              >
                <span className="w-5 shrink-0 text-muted">{iteration.number}</span>
                <span
                  className={clsx(
                    "min-w-0 flex-1",
                    open ? "font-medium" : "line-clamp-2",
                    !stands && !open && "text-muted",
                  )}
                >
                  {iteration.title}
                </span>
                {iteration.number === run.best && <Badge tone="accent">Best</Badge>}
                <span>{formatPercent(iteration.eval.accuracy)}</span>
                <Mark
                  role="img"
                  aria-label={stands ? "Kept" : iteration.isUndone ? "Undone" : "Discarded"}
                  className={clsx("mt-0.5 size-4 shrink-0", stands ? "text-good" : "text-line-strong")}
                />
              </button>
              {open && <Story projectId={run.projectId} iteration={iteration} />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
