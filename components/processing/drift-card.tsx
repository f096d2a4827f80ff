"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { Legend } from "@/components/charts/legend";
import { AXIS, COLOURS } from "@/components/charts/theme";
import { Tip } from "@/components/charts/tip";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { formatCount } from "@/lib/format";
import { type Automation, wholePercent } from "./automation-card";

const SIGNS = {
  unknownLayout: { label: "Unknown layout", colour: COLOURS.test, says: "look like no labelled document" },
  doubt: { label: "Sent to review", colour: COLOURS.baseline, says: "were sent to review" },
};
const USUAL = { measured: "when the config was measured", earlier: "before them" };

const shareOf = ({ count, of }: { count: number; of: number }) => wholePercent(count / of);

export function DriftWarning({
  drift: { signs, against },
  runsByItself,
}: Pick<Automation, "drift"> & { runsByItself: boolean }) {
  const risen = signs.filter(({ hasRisen }) => hasRisen);
  if (risen.length === 0) return null;
  return (
    <Notice tone="doubt">
      <strong>New documents are different.</strong>{" "}
      {risen.map(
        ({ sign, recent, usual }) =>
          `${recent.count} of the last ${recent.of} ${SIGNS[sign].says}, against ${shareOf(usual)} ${USUAL[against]}. `,
      )}
      {runsByItself
        ? "Review them, and a run will learn from them by itself."
        : "Review some of them, keep them for tuning and start a new run."}
    </Notice>
  );
}

function DailyChart({ days }: Pick<Automation, "days">) {
  const lines = Object.entries(SIGNS) as [keyof typeof SIGNS, (typeof SIGNS)["doubt"]][];
  type Day = (typeof days)[number];
  const tipOf = (day: Day) => (
    <Tip
      title={`${day.day}: ${formatCount(day.documents, "document")}`}
      rows={lines.map(([sign, { label }]) => [label, String(day[sign])])}
    />
  );
  return (
    <>
      <Legend entries={lines.map(([, { label, colour }]) => ({ label, colour, mark: "line" }))} />
      <LineChart
        responsive
        data={days}
        height={170}
        className="w-full"
        margin={{ top: 12, right: 12 }}
        title="Drift by day"
      >
        <CartesianGrid vertical={false} stroke={COLOURS.grid} />
        <XAxis {...AXIS} dataKey="day" padding={{ left: 24, right: 24 }} />
        <YAxis {...AXIS} width={44} ticks={[0, 0.5, 1]} domain={[0, 1]} tickFormatter={wholePercent} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: COLOURS.grid }}
          content={({ payload: [hovered] }) => hovered && tipOf(hovered.payload)}
        />
        {lines.map(([sign, { colour }]) => (
          <Line
            key={sign}
            dataKey={(day: Day) => day[sign] / day.documents}
            stroke={colour}
            strokeWidth={2}
            dot={{ fill: colour, r: 2.5 }}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </>
  );
}

export function DriftCard({ drift: { signs, against }, days, settings }: Automation & { settings: ReactNode }) {
  const recent = signs[0].recent.of;
  const description =
    recent > 0 ? `The last ${formatCount(recent, "document")} with this config and these settings.` : undefined;
  return (
    <Card title="Are new documents changing?" description={description} actions={settings}>
      {recent > 0 ? (
        <dl className="mb-4 grid grid-cols-2 gap-4">
          {signs.map(({ sign, recent, usual, hasRisen }) => (
            <div key={sign}>
              <dt className="text-muted text-xs">{SIGNS[sign].label}</dt>
              <dd className="flex items-center gap-2 font-semibold text-lg">
                {shareOf(recent)} {hasRisen && <Badge tone="doubt">Risen</Badge>}
              </dd>
              {usual.of > 0 && (
                <dd className="text-muted text-xs">
                  {shareOf(usual)} {USUAL[against]}
                </dd>
              )}
            </div>
          ))}
        </dl>
      ) : (
        <p className="py-8 text-center text-muted">
          Once this config has processed documents, a rise in unknown layouts or in doubt shows here.
        </p>
      )}
      {days.length > 0 && <DailyChart days={days} />}
    </Card>
  );
}
