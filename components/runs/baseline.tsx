"use client";

import Link from "next/link";
import { useEffect } from "react";
import type { ResultOf } from "@/components/call";
import { compareUrl } from "@/components/compare/compare-url";
import { Evaluate } from "@/components/configs/config-actions";
import { Notice } from "@/components/ui/notice";
import { useCall } from "@/components/use-call";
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

const leadInWords = (lead: number) =>
  Math.abs(lead) < 0.0005
    ? "level with"
    : `${Math.abs(lead * 100).toFixed(1)} points ${lead > 0 ? "ahead of" : "behind"}`;

/** How the run stands against the pinned baseline, or why its line is not drawn. */
export function BaselineNote({
  run,
  mayTune,
  baseline,
  reload,
}: { run: RunView; mayTune: boolean } & ReturnType<typeof useBaseline>) {
  if (!baseline || run.best === null) return null;
  const { projectId, snapshot } = run;
  const { id: configId, title, figure, paid, evaluating, failure } = baseline;
  const best = run.iterations[run.best];
  const headline = best.test ?? best.nested;

  if (figure) {
    return (
      headline &&
      configId !== best.config.id && (
        <Notice tone="accent">
          The best config is {leadInWords(headline.accuracy - figure.accuracy)} the baseline, “{title}”.{" "}
          <Link className="link" href={compareUrl(projectId, [configId, best.config.id], snapshot.id)}>
            Compare them
          </Link>
        </Notice>
      )
    );
  }
  if (!run.endedAt && run.iterations.length < 2) return null;
  return (
    <Notice tone={failure ? "doubt" : "neutral"} className="flex items-center justify-between gap-4">
      The baseline, “{title}”, has no line here until it is measured on this run's snapshot. {failure}
      {mayTune && (
        <Evaluate
          projectId={projectId}
          configId={configId}
          snapshotId={snapshot.id}
          paid={paid}
          evaluating={evaluating}
          onAsked={reload}
        >
          Measure it
        </Evaluate>
      )}
    </Notice>
  );
}
