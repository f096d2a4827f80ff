"use client";

import { Approval } from "@/components/approvals/approval";
import { compareUrl } from "@/components/compare/compare-url";
import { DownloadConfig } from "@/components/configs/download-config";
import { RunActions } from "@/components/run-controls/run-actions";
import { LinkButton } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { formatDuration } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import { RunStatus } from "./run-status";

export function RunHeader({ run, mayTune }: { run: RunView; mayTune: boolean }) {
  const { projectId, startedAt, endedAt } = run;
  const best = run.best === null ? null : run.iterations[run.best];
  return (
    <PageHeader
      back={{ href: `/projects/${projectId}/runs`, label: "Runs" }}
      title={`Run ${run.number}`}
      badge={<RunStatus status={run.status} />}
      description={
        <span className={endedAt ? undefined : "block truncate"}>
          <Time value={run.createdAt} />
          {run.startedBy && ` · ${run.startedBy}`}
          {startedAt && endedAt && ` · ${formatDuration(Date.parse(endedAt) - Date.parse(startedAt))}`}
          {!["failed", "paused"].includes(run.status) && ` · ${run.message}`}
        </span>
      }
      actions={
        <>
          {mayTune && <RunActions run={run} />}
          {best && endedAt && (
            <>
              <LinkButton href={compareUrl(projectId, [best.config.id])}>Compare</LinkButton>
              <Approval projectId={projectId} configId={best.config.id} />
            </>
          )}
          {best && (
            <DownloadConfig projectId={projectId} configId={best.config.id}>
              Download best config
            </DownloadConfig>
          )}
        </>
      }
    />
  );
}
