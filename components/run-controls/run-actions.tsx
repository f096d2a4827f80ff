"use client";

import { Lightbulb, Pause, Play, Square } from "lucide-react";
import { useRouter } from "next/navigation";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/use-action";
import type { RunView } from "@/lib/server/runs/get-run";
import { raised } from "./brief-values";
import { LaunchForm } from "./launch-form";

function LiveActions({ run }: { run: RunView }) {
  const { act } = useAction();
  const ask = (name: "pauseRun" | "resumeRun" | "cancelRun") => () =>
    act(() => call(name, { projectId: run.projectId, runId: run.id }));
  const isPaused = run.status === "paused";
  // An outside agent's run is taken up by that agent, unless a person holds it back.
  const mayResume = !run.cancelRequested && (run.pauseRequested || (isPaused && run.brief.optimizer !== "outside"));
  return (
    <>
      {mayResume && (
        <Button onClick={ask("resumeRun")}>
          <Play aria-hidden /> Resume
        </Button>
      )}
      {!isPaused && !run.cancelRequested && (
        <Button busy={run.pauseRequested} onClick={ask("pauseRun")}>
          {!run.pauseRequested && <Pause aria-hidden />}
          {run.pauseRequested ? "Pausing" : "Pause"}
        </Button>
      )}
      <Button
        busy={run.cancelRequested}
        onClick={ask("cancelRun")}
        title="Stops the run and keeps the best config so far"
      >
        {!run.cancelRequested && <Square aria-hidden />}
        {run.cancelRequested ? "Stopping" : "Cancel run"}
      </Button>
    </>
  );
}

function DraftSkill({ run: { projectId, id: runId } }: { run: RunView }) {
  const router = useRouter();
  const { busy, act } = useAction();
  const draft = async () => {
    const { name } = await call("draftSkill", { projectId, runId });
    router.push(`/projects/${projectId}/skills?skill=${name}`);
  };
  return (
    <Button busy={busy} onClick={() => act(draft)} title="Writes up what this run learned, for you to edit and approve">
      {!busy && <Lightbulb aria-hidden />} Draft a skill
    </Button>
  );
}

/** What someone who may tune can do with a run, now. */
export function RunActions({ run }: { run: RunView }) {
  if (!run.endedAt) return <LiveActions run={run} />;
  if (run.best === null) return null;
  const best = run.iterations[run.best];
  return (
    <>
      {run.best > 0 && <DraftSkill run={run} />}
      <LaunchForm projectId={run.projectId} start={best.config} earlier={raised(run.brief, best.eval.accuracy)} />
    </>
  );
}
