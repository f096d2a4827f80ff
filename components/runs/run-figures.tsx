import { Stat } from "@/components/ui/stat";
import { formatCount, formatDuration, formatInterval, formatPageCost, formatPercent, formatPoints } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import type { Figure } from "@/lib/server/store/figure";

const on = (documents: number) => `on ${formatCount(documents, "document")}`;

const qualify = ({ interval }: Figure, basis: string) => (
  <span className="flex flex-wrap gap-x-1">
    <span>95% interval {formatInterval(interval)},</span> <span>{basis}</span>
  </span>
);

function whyNoHeadline({ iterations, best, snapshot, isCrossValidated, endedAt }: RunView): string {
  const hasTest = snapshot.testDocuments > 0;
  if (!hasTest && !isCrossValidated) return "No test set exists";
  if (endedAt) return "The run ended before this was measured";
  if (!hasTest) return "Measured once the search has ended";
  return iterations[best ?? 0].eval.costPerPage === 0 ? "Being scored" : "Scored once the run is over";
}

export function RunFigures({ run }: { run: RunView }) {
  const { iterations, snapshot } = run;
  const best = iterations[run.best ?? 0];
  const hasTest = snapshot.testDocuments > 0;
  // While the newest best is being scored on the test set, the one before it stays up.
  const tested = run.endedAt ? best : iterations.findLast(({ kept, test }) => kept && test);
  const headline = hasTest ? tested?.test : run.nested;
  const isTuningOnly = !hasTest && !run.isCrossValidated;
  const changes = iterations.filter(({ isChange }) => isChange);
  const start = iterations[0];
  const gain =
    hasTest && headline && start.test
      ? headline.accuracy - start.test.accuracy
      : best.eval.accuracy - start.eval.accuracy;
  const basis =
    hasTest && tested !== best
      ? `for iteration ${tested?.number}`
      : on(snapshot.testDocuments || snapshot.evalDocuments);

  return (
    <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      <Stat
        headline
        label={hasTest || isTuningOnly ? "Held-out test accuracy" : "Nested cross-validation"}
        value={formatPercent(headline?.accuracy)}
        detail={headline ? qualify(headline, basis) : whyNoHeadline(run)}
      />
      <Stat
        label="Tuning set accuracy"
        value={formatPercent(best.eval.accuracy)}
        detail={qualify(best.eval, on(best.measuredOn))}
      />
      <Stat
        label={hasTest && headline ? "Gain on the test set" : "Gain on the tuning set"}
        value={`${formatPoints(gain)} points`}
        detail={`Over iteration 0 · ${changes.filter(({ kept, isUndone }) => kept && !isUndone).length} of ${formatCount(changes.length, "change")} kept`}
      />
      <Stat
        label="Cost per 1,000 pages"
        value={formatPageCost((best.test ?? best.eval).costPerPage)}
        detail={`${formatDuration((best.test ?? best.eval).millisecondsPerPage)} a page`}
      />
    </div>
  );
}
