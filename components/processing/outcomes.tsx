import { ListChecks } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import type { Tone } from "@/components/ui/tone";
import { formatCount } from "@/lib/format";
import type { Outcome } from "@/lib/review/outcome";
import type { BatchSummary } from "@/lib/server/store/results";

export const OUTCOMES: Record<Outcome, { label: string; tone: Tone; fill: string }> = {
  automated: { label: "Automated", tone: "good", fill: "bg-good" },
  reviewed: { label: "Reviewed", tone: "accent", fill: "bg-accent" },
  waiting: { label: "To review", tone: "doubt", fill: "bg-doubt/40" },
  rejected: { label: "Rejected", tone: "neutral", fill: "bg-muted" },
  failed: { label: "Failed", tone: "wrong", fill: "bg-wrong" },
  queued: { label: "Queued", tone: "neutral", fill: "bg-line" },
};
export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

/** A batch's progress and its outcomes in one bar. */
export function OutcomeBar({ batch, className = "" }: { batch: BatchSummary; className?: string }) {
  return (
    <div
      role="progressbar"
      aria-label="Documents processed"
      aria-valuenow={batch.documents - batch.queued}
      aria-valuemax={batch.documents}
      className={`flex h-2 gap-px overflow-hidden rounded-full bg-surface ${className}`}
    >
      {OUTCOME_NAMES.map(
        (name) =>
          batch[name] > 0 && (
            <span
              key={name}
              className={`${OUTCOMES[name].fill} transition-[flex-grow]`}
              style={{ flexGrow: batch[name] }}
            />
          ),
      )}
    </div>
  );
}

export function ReviewButton({
  projectId,
  batchId,
  waiting,
}: {
  projectId: string;
  batchId?: string;
  waiting: number;
}) {
  return (
    waiting > 0 && (
      <LinkButton href={`/projects/${projectId}/process/review${batchId ? `?batch=${batchId}` : ""}`} variant="primary">
        <ListChecks aria-hidden />
        Review {formatCount(waiting, "document")}
      </LinkButton>
    )
  );
}
