"use client";

import { groupBy, sortBy } from "es-toolkit";
import { useState } from "react";
import { CartesianGrid, LabelList, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { formatDuration, formatPageCost, formatPercent } from "@/lib/format";
import { Legend } from "./legend";
import { AXIS, COLOURS, percentAxis } from "./theme";
import { Tip } from "./tip";

export type FrontierPoint = {
  id: string;
  title: string;
  accuracy: number;
  costPerPage: number | null;
  /** Null for a system that DocTune did not run. */
  millisecondsPerPage: number | null;
  /** A marked point is named on the chart. */
  mark?: "chosen" | "baseline";
};

const AXES = {
  costPerPage: { label: "Cost per 1,000 pages", format: formatPageCost },
  millisecondsPerPage: { label: "Time a page", format: formatDuration },
};

type Placed = FrontierPoint & { x: number };

/** The points that nothing cheaper matches in accuracy. */
function frontierOf(points: Placed[]): Placed[] {
  const frontier: Placed[] = [];
  for (const point of sortBy(points, ["x", ({ accuracy }) => -accuracy])) {
    if (point.accuracy > (frontier.at(-1)?.accuracy ?? -1)) frontier.push(point);
  }
  return frontier;
}

/** Configs that tie share one label. */
const onePerSpot = (points: Placed[]): Placed[] =>
  Object.values(groupBy(points, ({ x, accuracy }) => `${x} ${accuracy}`)).map((tied) => ({
    ...tied[0],
    title: tied.map(({ title }) => title).join(", "),
  }));

const dot =
  (colour: string, r: number, fillOpacity = 1) =>
  ({ cx, cy }: { cx?: number; cy?: number }) => (
    <circle cx={cx} cy={cy} r={r} fillOpacity={fillOpacity} fill={colour} />
  );

function PointTip({ point }: { point: FrontierPoint }) {
  const rows: [string, string][] = [
    ["Accuracy", formatPercent(point.accuracy)],
    [AXES.costPerPage.label, formatPageCost(point.costPerPage)],
    [
      AXES.millisecondsPerPage.label,
      point.millisecondsPerPage === null ? "Unknown" : formatDuration(point.millisecondsPerPage),
    ],
  ];
  return <Tip title={point.title} rows={rows} />;
}

export function FrontierChart({
  points,
  description,
  height = 260,
  onChoose,
}: {
  points: FrontierPoint[];
  description: string;
  height?: number;
  onChoose?(id: string): void;
}) {
  const [asked, ask] = useState<keyof typeof AXES>();
  const axis = asked ?? (points.some(({ costPerPage }) => costPerPage) ? "costPerPage" : "millisecondsPerPage");
  const placed = points.flatMap((point): Placed[] => (point[axis] === null ? [] : [{ ...point, x: point[axis] }]));
  const unplaced = points.filter((point) => point.mark && point[axis] === null);
  const frontier = frontierOf(placed);
  const farthest = Math.max(0, ...placed.map(({ x }) => x));
  const series = {
    isAnimationActive: false,
    onClick: ({ payload }: { payload?: Placed }) => payload && onChoose?.(payload.id),
  };
  const options = [
    { value: "costPerPage" as const, label: "Cost" },
    { value: "millisecondsPerPage" as const, label: "Time" },
  ];

  return (
    <Card
      title={axis === "costPerPage" ? "Accuracy against cost" : "Accuracy against time"}
      description={description}
      actions={<Segmented label="Against" options={options} value={axis} onChange={ask} />}
      className="break-inside-avoid"
    >
      <Legend
        entries={[
          { label: "Frontier: unbeaten on both counts", colour: COLOURS.test, mark: "line" },
          { label: "Other configs", colour: COLOURS.eval, mark: "dot" },
        ]}
      />
      <ScatterChart
        responsive
        height={height}
        className="w-full"
        margin={{ top: 24, right: 12, bottom: 0, left: 0 }}
        title="Accuracy of each config"
      >
        <CartesianGrid vertical={false} stroke={COLOURS.grid} />
        <XAxis
          {...AXIS}
          dataKey="x"
          type="number"
          padding={{ left: 60, right: 60 }}
          tickFormatter={AXES[axis].format}
          {...(farthest === 0 && { ticks: [0] })}
        />
        <YAxis
          {...percentAxis(placed.map(({ accuracy }) => accuracy))}
          dataKey="accuracy"
          type="number"
          padding={{ bottom: 20 }}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => payload[0] && <PointTip point={payload[0].payload} />}
        />
        <Scatter {...series} data={placed} shape={dot(COLOURS.eval, 3, 0.45)} />
        <Scatter
          {...series}
          data={frontier}
          shape={dot(COLOURS.test, 3)}
          line={{ stroke: COLOURS.test, strokeWidth: 1.5 }}
          lineJointType="stepAfter"
        />
        {(["baseline", "chosen"] as const).map((mark) => (
          <Scatter
            key={mark}
            {...series}
            data={onePerSpot(placed.filter((point) => point.mark === mark))}
            shape={dot(mark === "chosen" ? COLOURS.test : COLOURS.baseline, 5.5)}
          >
            <LabelList
              dataKey="title"
              content={({ x, y, width, value }) => (
                <text
                  x={Number(x) + Number(width) / 2}
                  y={Number(y) + (mark === "chosen" ? -7 : 24)}
                  textAnchor="middle"
                  fontSize={11}
                  fill="var(--color-ink)"
                >
                  {value}
                </text>
              )}
            />
          </Scatter>
        ))}
      </ScatterChart>
      <p className="text-center text-muted text-xs">
        {AXES[axis].label}
        {unplaced.length > 0 && `. Not known for ${unplaced.map(({ title }) => title).join(", ")}.`}
      </p>
    </Card>
  );
}
