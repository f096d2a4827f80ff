"use client";

import { EvaluationView } from "@/components/evaluations/evaluation-view";
import { Select } from "@/components/ui/field";
import { Stat } from "@/components/ui/stat";
import { useUrlState } from "@/components/use-url-state";
import { formatDuration, formatInterval, formatPageCost, formatPercent } from "@/lib/format";
import type { ConfigView } from "@/lib/server/configs/get-config";
import { MEASURE_NAMES } from "./wording";

/** A config's figures, on whichever of the sets that it was measured on is chosen. */
export function ConfigResults({ config: { projectId, figures, yaml } }: { config: ConfigView }) {
  const [asked, ask] = useUrlState("evaluation");
  const figure = figures.find(({ evaluationId }) => evaluationId === asked) ?? figures[0];
  return (
    <>
      <div className="grid grid-cols-3 gap-4">
        <Stat
          headline
          label="Accuracy"
          value={formatPercent(figure.accuracy)}
          detail={`95% interval ${formatInterval(figure.interval)}`}
        />
        <Stat
          label="Cost per 1,000 pages"
          value={formatPageCost(figure.costPerPage)}
          detail={yaml === null ? "As stated with the upload" : `${formatDuration(figure.millisecondsPerPage)} a page`}
        />
        <div className="grid items-center rounded-lg border bg-surface px-4 py-3 shadow-card">
          <Select label="Measured on" value={figure.evaluationId} onChange={(event) => ask(event.target.value)}>
            {figures.map(({ evaluationId, measure, snapshot }) => (
              <option key={evaluationId} value={evaluationId}>
                {MEASURE_NAMES[measure]}, snapshot {snapshot}
              </option>
            ))}
          </Select>
        </div>
      </div>
      <EvaluationView key={figure.evaluationId} projectId={projectId} evaluationId={figure.evaluationId} />
    </>
  );
}
