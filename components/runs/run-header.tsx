"use client";

import { Square } from "lucide-react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { DownloadConfig } from "@/components/configs/download-config";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { messageOf } from "@/lib/errors";
import { formatDuration } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import { RunStatus } from "./run-status";

export function RunHeader({ run, mayTune }: { run: RunView; mayTune: boolean }) {
  const { id: runId, projectId, startedAt, endedAt } = run;
  const best = run.best === null ? null : run.iterations[run.best];
  const cancel = () => call("cancelRun", { projectId, runId }).catch((error) => toast.error(messageOf(error)));
  return (
    <PageHeader
      back={{ href: `/projects/${projectId}/runs`, label: "Runs" }}
      title={`Run ${run.number}`}
      badge={<RunStatus status={run.status} />}
      description={
        <span className="block truncate">
          <Time value={run.createdAt} />
          {run.startedBy && ` · ${run.startedBy}`}
          {startedAt && endedAt && ` · ${formatDuration(Date.parse(endedAt) - Date.parse(startedAt))}`}
          {run.status !== "failed" && ` · ${run.message}`}
        </span>
      }
      actions={
        <>
          {mayTune && !endedAt && (
            <Button
              busy={run.cancelRequested}
              onClick={cancel}
              title="Stops after this iteration and keeps the best config"
            >
              {!run.cancelRequested && <Square aria-hidden />}
              {run.cancelRequested ? "Stopping" : "Cancel run"}
            </Button>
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
