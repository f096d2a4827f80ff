"use client";

import Link from "next/link";
import { useEffect } from "react";
import { call, type ResultOf } from "@/components/call";
import { compareUrl } from "@/components/compare/compare-url";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatMoney, formatPoints } from "@/lib/format";
import { DEFAULT_SPEND_LIMIT } from "@/lib/models/budget";
import type { RunView } from "@/lib/server/runs/get-run";

export type Baseline = ResultOf<"getBaseline"> | undefined;

export function useBaseline({ projectId, snapshot, iterations, endedAt }: RunView) {
  const { data, mutate } = useCall(
    "getBaseline",
    { projectId, snapshotId: snapshot.id },
    { refreshInterval: (latest) => (latest?.evaluating ? 1000 : 0) },
  );
  // A run measures a free baseline itself, after its first iteration.
  const awaited = data && !data.figure && `${iterations.length} ${endedAt}`;
  useEffect(() => {
    if (awaited) mutate();
  }, [awaited, mutate]);
  return { baseline: data, reload: mutate };
}

/** How the run stands against the pinned baseline, or why its line is not drawn. */
export function BaselineNote({
  run,
  mayTune,
  baseline,
  reload,
}: { run: RunView; mayTune: boolean } & ReturnType<typeof useBaseline>) {
  const { busy, act } = useAction();
  if (!baseline || run.best === null) return null;
  const { projectId, snapshot } = run;
  const { id: configId, title, figure, evaluating, failure } = baseline;
  const best = run.iterations[run.best];
  const headline = best.test ?? best.nested;

  if (figure) {
    return (
      headline &&
      configId !== best.config.id && (
        <Notice tone="accent">
          The best config is {formatPoints(headline.accuracy - figure.accuracy)} points against the baseline, {title}.{" "}
          <Link className="link" href={compareUrl(projectId, [configId, best.config.id], snapshot.id)}>
            Compare them
          </Link>
        </Notice>
      )
    );
  }
  if (!run.endedAt && run.iterations.length < 2) return null;
  const measure = () => call("evaluateConfig", { projectId, configId, snapshotId: snapshot.id }).then(() => reload());
  return (
    <Notice tone={failure ? "doubt" : "neutral"} className="flex items-center justify-between gap-4">
      The baseline, {title}, has no line here until it is measured on this run's snapshot. {failure}
      {mayTune && (
        <Button
          size="sm"
          busy={busy || evaluating}
          onClick={() => act(measure)}
          title={`Spends at most ${formatMoney(DEFAULT_SPEND_LIMIT)}`}
        >
          Measure it
        </Button>
      )}
    </Notice>
  );
}
