"use client";

import { useState } from "react";
import { CartesianGrid, Line, LineChart, ReferenceDot, Tooltip, XAxis, YAxis } from "recharts";
import { call, type ResultOf } from "@/components/call";
import { AXIS, COLOURS, percentTicks } from "@/components/charts/theme";
import { Tip } from "@/components/charts/tip";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { ERROR_BOUNDS, FIRST_THRESHOLD } from "@/lib/config/review-settings";
import { formatPercent } from "@/lib/format";
import { automationFigures, boundInWords, ruleInWords } from "@/lib/pipeline/review/wording";

export type Automation = NonNullable<ResultOf<"getAutomation">>;

const MEASURED_ON = {
  test: "held-out test documents",
  nested: "documents, by cross-validation",
  eval: "tuning documents, which flatter it",
};

export const wholePercent = (share: number) => formatPercent(share, 0);

const withShares = (point: Automation["curve"][number]) => ({
  ...point,
  share: point.automated / (point.values || 1),
  errorRate: point.wrong / (point.automated || 1),
});
type Point = ReturnType<typeof withShares>;

const titleOf = ({ maxError, threshold }: Point["rule"]) =>
  threshold === undefined ? `At most ${boundInWords(maxError)} wrong` : `Threshold ${wholePercent(threshold)}`;

function Curve({ points, chosen }: { points: Point[]; chosen: Point }) {
  const ticks = percentTicks([0, ...points.map(({ errorRate }) => errorRate)]);
  const drawn = points.filter(({ automated }) => automated > 0).reverse();
  const shareTicks = percentTicks(drawn.map(({ share }) => share).concat(chosen.share));
  return (
    <LineChart
      responsive
      data={drawn}
      height={230}
      className="w-full"
      margin={{ top: 8, right: 20, bottom: 16, left: 4 }}
      title="Error rate against the share automated"
    >
      <CartesianGrid vertical={false} stroke={COLOURS.grid} />
      <XAxis
        {...AXIS}
        dataKey="share"
        type="number"
        ticks={shareTicks}
        domain={[shareTicks[0], shareTicks[shareTicks.length - 1]]}
        tickFormatter={wholePercent}
        label={{ ...AXIS.tick, value: "Share of values automated", position: "bottom", offset: 0 }}
      />
      <YAxis
        {...AXIS}
        width={48}
        ticks={ticks}
        domain={[0, ticks[ticks.length - 1]]}
        tickFormatter={wholePercent}
        label={{ ...AXIS.tick, value: "Error rate", angle: -90, position: "insideLeft", textAnchor: "middle" }}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: COLOURS.grid }}
        content={({ payload: [hovered] }) =>
          hovered && (
            <Tip
              title={titleOf(hovered.payload.rule)}
              rows={automationFigures(hovered.payload).map(({ label, share }) => [label, share])}
            />
          )
        }
      />
      <Line dataKey="errorRate" stroke={COLOURS.test} strokeWidth={2} dot={false} isAnimationActive={false} />
      <ReferenceDot
        x={chosen.share}
        y={chosen.errorRate}
        r={5}
        fill={COLOURS.test}
        stroke={COLOURS.ground}
        strokeWidth={2}
      />
    </LineChart>
  );
}

export function AutomationCard({
  projectId,
  canSet,
  rule,
  curve,
  measure,
  spendLimit,
}: Automation & { projectId: string; canSet: boolean }) {
  const { act, busy } = useAction();
  const isBound = rule.threshold === undefined;
  // The slider's place: a step of the bounds, or a percentage of confidence.
  const current = isBound
    ? ERROR_BOUNDS.findLastIndex((bound) => bound <= rule.maxError)
    : Math.round((rule.threshold ?? 0) * 100);
  const [step, setStep] = useState(current);
  const points = curve.map(withShares);
  const chosen = points.at(isBound ? -1 - step : step);
  const reading = isBound ? `${boundInWords(ERROR_BOUNDS[step])} at most` : `${step}% confidence`;
  const save = (asked: { maxError: number } | { percent: number }) =>
    act(() => call("setProcessing", { projectId, ...asked }));
  const description =
    measure && chosen
      ? `Measured on ${chosen.documents} ${MEASURED_ON[measure]}.`
      : "The live config has not been measured, so there is no curve to choose from.";
  return (
    <Card title="Share automated against error rate" description={description}>
      {chosen && (
        <div className="mb-4 grid items-center gap-4 sm:grid-cols-[1fr_13rem]">
          <Curve points={points} chosen={chosen} />
          <dl className="flex flex-col gap-3">
            {automationFigures(chosen).map(({ label, share, count }) => (
              <div key={label}>
                <dt className="text-muted text-xs">{label}</dt>
                <dd>
                  <span className="font-semibold text-lg">{share}</span>{" "}
                  <span className="text-muted text-xs">{count}</span>
                </dd>
              </div>
            ))}
          </dl>
        </div>
      )}
      <div className="flex flex-wrap items-center gap-3 text-[13px]">
        <label className="flex flex-1 items-center gap-3 whitespace-nowrap max-sm:flex-wrap font-medium">
          {isBound ? "Unreviewed values that may be wrong" : "Review under"}
          <input
            type="range"
            min={0}
            max={isBound ? ERROR_BOUNDS.length - 1 : 100}
            value={step}
            aria-valuetext={reading}
            onChange={(event) => setStep(event.target.valueAsNumber)}
            className="min-w-16 flex-1"
          />
          <span className="w-28">{reading}</span>
        </label>
        {canSet && (
          <Button
            disabled={step === current}
            busy={busy}
            onClick={() => save(isBound ? { maxError: ERROR_BOUNDS[step] } : { percent: step })}
          >
            Use for new batches
          </Button>
        )}
      </div>
      <p className="mt-2 text-muted text-xs">
        {ruleInWords(rule)} A value that fails a check always goes to review.{" "}
        {canSet && (
          <button
            type="button"
            className="link"
            disabled={busy}
            onClick={() => save(isBound ? { percent: 100 * FIRST_THRESHOLD } : { maxError: rule.maxError })}
          >
            {isBound ? "Use one threshold of confidence instead" : "Set a bound on errors instead"}
          </button>
        )}
      </p>
      {spendLimit !== null && (
        <Input
          label="Most that one batch may spend, in US dollars"
          hint="Documents past the limit fail and say so."
          type="number"
          min={0}
          step="any"
          className="mt-4"
          disabled={!canSet}
          defaultValue={spendLimit}
          onBlur={({ target }) =>
            act(() => call("setProcessing", { projectId, batchSpendLimit: target.valueAsNumber }))
          }
        />
      )}
    </Card>
  );
}
