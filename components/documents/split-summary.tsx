import { sumBy } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { LinkButton } from "@/components/ui/button";
import { Progress } from "@/components/ui/progress";
import { formatCount, formatWhole } from "@/lib/format";
import { FEWEST_TO_HOLD_OUT, type Split } from "@/lib/labels/split";
import { SPLIT_NAMES } from "./wording";

interface SplitSummaryProps {
  projectId: string;
  split: Split;
  counts: ResultOf<"listDocuments">["counts"];
  canLabel: boolean;
}

export function SplitSummary({ projectId, split, counts, canLabel }: SplitSummaryProps) {
  const count = (...progresses: string[]) =>
    sumBy(counts, (each) => (each.split === split && progresses.includes(each.progress) ? each.count : 0));
  const [done, open, unclear] = [count("done"), count("unlabelled", "started"), count("unclear")];
  const total = done + open + unclear;
  const purpose =
    split === "eval"
      ? "DocTune learns from these. About 25 labelled ones are enough to start."
      : total > 0
        ? "Never shown to the optimizer, so its score on these can be trusted."
        : `Some are held out once there are ${FEWEST_TO_HOLD_OUT} documents. Until then, runs are cross-validated.`;

  return (
    <section aria-label={SPLIT_NAMES[split]} className="rounded-lg border bg-surface px-4 py-3 shadow-card">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h2 className="font-medium text-muted text-xs">{SPLIT_NAMES[split]}</h2>
          <p className="mt-0.5 text-muted">
            <span className="font-semibold text-2xl text-ink tracking-tight">{formatWhole(done)}</span> of{" "}
            {formatWhole(total)} labelled
            {unclear > 0 && `, ${formatCount(unclear, "needs", "need")} clarification`}
          </p>
        </div>
        {canLabel && open > 0 && (
          <LinkButton
            href={`/projects/${projectId}/review?split=${split}`}
            variant={split === "eval" ? "primary" : "secondary"}
          >
            Label {formatCount(open, "document")}
          </LinkButton>
        )}
      </div>
      <Progress label={`${SPLIT_NAMES[split]} labelled`} value={done} max={total || 1} className="my-2" />
      <p className="text-muted text-xs">{purpose}</p>
    </section>
  );
}
