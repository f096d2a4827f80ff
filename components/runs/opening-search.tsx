"use client";

import { CartesianGrid, Line, LineChart, XAxis, YAxis } from "recharts";
import { AXIS, COLOURS, percentAxis } from "@/components/charts/theme";
import type { AgentView } from "@/components/run-controls/activity";
import { Card } from "@/components/ui/card";
import { formatPercent } from "@/lib/format";
import { MARGIN, STILL } from "./accuracy-chart";

/** The free search that comes before an agent's first iteration. */
export function OpeningSearch({ tries }: { tries: AgentView["openingTries"] }) {
  const points = tries.map(({ number, accuracy }) => ({
    number,
    accuracy,
    best: tries.findLast((each) => each.kept && each.number <= number)?.accuracy,
  }));
  return (
    <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
      <Card
        title="The search goes first"
        description="Accuracy on the tuning set, by try. The search costs nothing, and the agent starts from its best config."
      >
        <LineChart responsive data={points} height={260} margin={MARGIN} className="w-full" title="Accuracy by try">
          <CartesianGrid vertical={false} stroke={COLOURS.grid} />
          <XAxis
            {...AXIS}
            dataKey="number"
            type="number"
            allowDecimals={false}
            domain={[0, Math.max(4, tries.length - 1)]}
            padding={{ left: 10 }}
          />
          <YAxis {...percentAxis(tries.map(({ accuracy }) => accuracy))} />
          <Line {...STILL} dataKey="best" type="stepAfter" stroke={COLOURS.eval} strokeWidth={1.5} dot={false} />
          <Line {...STILL} dataKey="accuracy" stroke="none" dot={{ r: 3, fill: COLOURS.eval }} />
        </LineChart>
      </Card>
      <Card flush title="Tried so far" className="flex flex-col">
        <ol
          // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
          tabIndex={0}
          className="-outline-offset-2 min-h-48 flex-1 basis-0 divide-y overflow-y-auto text-[13px]"
        >
          {tries.toReversed().map(({ number, title, accuracy, kept }) => (
            <li key={number} className="flex gap-2 px-4 py-2">
              <span className="w-5 shrink-0 text-muted">{number}</span>
              <span className="min-w-0 flex-1">{title}</span>
              <span>{formatPercent(accuracy)}</span>
              <span className={`w-16 shrink-0 text-right ${kept ? "text-good" : "text-muted"}`}>
                {kept ? "Kept" : "Discarded"}
              </span>
            </li>
          ))}
        </ol>
      </Card>
    </div>
  );
}
