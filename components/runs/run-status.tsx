import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { RunView } from "@/lib/server/runs/get-run";

const STATUSES: Record<RunView["status"], [string, Tone]> = {
  queued: ["Waiting", "neutral"],
  running: ["Running", "accent"],
  paused: ["Paused", "doubt"],
  finished: ["Finished", "good"],
  cancelled: ["Cancelled", "neutral"],
  failed: ["Failed", "wrong"],
};

export function RunStatus({ status }: Pick<RunView, "status">) {
  const [label, tone] = STATUSES[status];
  return (
    <Badge tone={tone}>
      {status === "running" && <span className="size-1.5 rounded-full bg-current motion-safe:animate-pulse" />}
      {label}
    </Badge>
  );
}
