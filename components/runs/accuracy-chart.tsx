"use client";

import { range } from "es-toolkit";
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { Legend, type LegendEntry } from "@/components/charts/legend";
import { AXIS, COLOURS, percentAxis } from "@/components/charts/theme";
import { Tip } from "@/components/charts/tip";
import { MEASURE_NAMES } from "@/components/configs/wording";
import { Card } from "@/components/ui/card";
import { formatPageCost, formatPercent } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import type { Baseline } from "./baseline";
import type { IterationChoice } from "./iteration-choice";

function pointsOf({ iterations }: RunView) {
  let best = iterations[0];
  return iterations.map((iteration) => {
    if (iteration.kept) best = iteration;
    return {
      iteration,
      number: iteration.number,
      eval: iteration.eval.accuracy,
      test: iteration.test?.accuracy,
      bestEval: best.eval.accuracy,
      bestTest: best.test?.accuracy,
      cost: iteration.eval.costPerPage,
    };
  });
}
type Point = ReturnType<typeof pointsOf>[number];

function IterationTip({ point: { iteration } }: { point: Point }) {
  const rows: [string, string][] = [
    [MEASURE_NAMES.eval, formatPercent(iteration.eval.accuracy)],
    ["Cost per 1,000 pages", formatPageCost(iteration.eval.costPerPage)],
    ["Decision", iteration.kept ? "Kept" : "Discarded"],
  ];
  if (iteration.test) rows.unshift([MEASURE_NAMES.test, formatPercent(iteration.test.accuracy)]);
  return <Tip title={`${iteration.number}. ${iteration.title}`} rows={rows} />;
}

export const MARGIN = { top: 8, right: 12, bottom: 0, left: 0 };
const DOTTED = { stroke: COLOURS.baseline, strokeWidth: 2, strokeDasharray: "2 4" };
export const STILL = { isAnimationActive: false, activeDot: false };

const triedDot =
  (colour: string) =>
  ({ cx, cy, payload }: { cx?: number; cy?: number; payload: Point }) =>
    cy != null && (
      <circle
        key={payload.number}
        cx={cx}
        cy={cy}
        r={payload.iteration.kept ? 3.25 : 2.5}
        stroke={colour}
        strokeOpacity={payload.iteration.kept ? 1 : 0.7}
        fill={payload.iteration.kept ? colour : COLOURS.ground}
      />
    );

/** Every config tried is a dot; the lines follow the best so far, as chosen on the tuning set alone. */
export function AccuracyChart({
  run,
  baseline,
  chosen,
  onChoose,
}: { run: RunView; baseline: Baseline } & IterationChoice) {
  const points = pointsOf(run);
  const hasTest = run.snapshot.testDocuments > 0;
  const pinned = baseline?.figure;
  const upward = percentAxis(
    points.flatMap((point) => [point.eval, point.test ?? point.eval, pinned?.accuracy ?? point.eval]),
  );
  const legend: LegendEntry[] = [
    ...(hasTest ? [{ label: MEASURE_NAMES.test, colour: COLOURS.test, mark: "line" as const }] : []),
    { label: MEASURE_NAMES.eval, colour: COLOURS.eval, mark: "line" },
    ...(pinned
      ? [
          {
            label: `${baseline.title}, ${formatPercent(pinned.accuracy)}`,
            colour: COLOURS.baseline,
            mark: "dotted" as const,
          },
        ]
      : []),
    { label: "Kept", colour: COLOURS.eval, mark: "dot" },
    { label: "Discarded", colour: COLOURS.eval, mark: "ring" },
  ];
  const chart = {
    data: points,
    responsive: true,
    margin: MARGIN,
    syncId: run.id,
    className: "w-full cursor-pointer [&_*:focus:not(:focus-visible)]:outline-none",
    onClick: ({ activeLabel }: { activeLabel?: string | number }) =>
      activeLabel != null && onChoose(Number(activeLabel)),
  };
  const last = Math.max(run.endedAt ? 2 : 5, points.length - 1);
  const every = [1, 2, 5, 10, 20, 50].find((step) => last / step <= 12) ?? 100;
  const across = {
    ...AXIS,
    dataKey: "number",
    type: "number" as const,
    domain: [0, last],
    ticks: range(0, last + 1, every),
    padding: { left: 10 },
  };
  const marker = <ReferenceLine x={chosen} stroke="var(--color-line-strong)" />;
  const dearest = Math.max(pinned?.costPerPage ?? 0, ...points.map((point) => point.cost ?? 0));

  return (
    <Card
      title="Accuracy by iteration"
      description="The lines follow the best config so far, chosen on the tuning set alone."
    >
      <Legend entries={legend} />
      <LineChart {...chart} height={290} title="Accuracy by iteration">
        <CartesianGrid vertical={false} stroke={COLOURS.grid} />
        <XAxis {...across} />
        <YAxis {...upward} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: COLOURS.grid }}
          content={({ payload }) => payload[0] && <IterationTip point={payload[0].payload} />}
        />
        {marker}
        {pinned && <ReferenceLine y={pinned.accuracy} {...DOTTED} />}
        <Line {...STILL} dataKey="bestEval" type="stepAfter" stroke={COLOURS.eval} strokeWidth={1.5} dot={false} />
        <Line {...STILL} dataKey="bestTest" type="stepAfter" stroke={COLOURS.test} strokeWidth={2.25} dot={false} />
        <Line {...STILL} dataKey="eval" stroke="none" dot={triedDot(COLOURS.eval)} />
        <Line {...STILL} dataKey="test" stroke="none" dot={triedDot(COLOURS.test)} />
      </LineChart>
      <h3 className="mt-1 font-medium text-muted text-xs">Cost per 1,000 pages</h3>
      <LineChart {...chart} height={64} margin={{ ...MARGIN, bottom: 8 }} title="Cost by iteration">
        <XAxis {...across} hide />
        <YAxis
          {...AXIS}
          width={48}
          interval={0}
          ticks={[...new Set([0, dearest])]}
          domain={[0, dearest || 1]}
          tickFormatter={formatPageCost}
        />
        {marker}
        {pinned?.costPerPage != null && <ReferenceLine y={pinned.costPerPage} {...DOTTED} />}
        <Line {...STILL} dataKey="cost" stroke={COLOURS.eval} dot={triedDot(COLOURS.eval)} />
      </LineChart>
    </Card>
  );
}
