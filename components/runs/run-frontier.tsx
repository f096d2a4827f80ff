import { clamp } from "es-toolkit";
import { FrontierChart, type FrontierPoint } from "@/components/charts/frontier-chart";
import { MEASURE_NAMES } from "@/components/configs/wording";
import type { RunView } from "@/lib/server/runs/get-run";
import type { Baseline } from "./baseline";
import type { IterationChoice } from "./iteration-choice";

interface RunFrontierProps extends IterationChoice {
  run: RunView;
  measure: "eval" | "test";
  baseline: Baseline;
}

export function RunFrontier({ run, measure, baseline, chosen, onChoose }: RunFrontierProps) {
  const points = run.iterations.flatMap(({ number, [measure]: figure }): FrontierPoint[] =>
    figure
      ? [
          {
            ...figure,
            id: String(number),
            title: `Iteration ${number}`,
            mark: number === chosen ? "chosen" : undefined,
          },
        ]
      : [],
  );
  if (baseline?.figure?.measure === measure) {
    const { figure, title } = baseline;
    points.push({
      ...figure,
      millisecondsPerPage: figure.millisecondsPerPage || null,
      id: String(chosen),
      title,
      mark: "baseline",
    });
  }
  // About as tall as the heat map beside it.
  const height = clamp(26 * run.iterations[0].eval.fields.length - 20, 200, 440);
  return (
    <FrontierChart
      points={points}
      height={height}
      description={`${MEASURE_NAMES[measure]}: every config of this run.`}
      onChoose={(id) => onChoose(Number(id))}
    />
  );
}
