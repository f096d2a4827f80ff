import { formatMoney } from "@/lib/format";
import type { Brief } from "@/lib/optimizer/brief";
import { type CostRange, estimateCost } from "@/lib/optimizer/estimate";
import { totalCost } from "@/lib/providers/model";
import type { LaunchOptions } from "@/lib/server/runs/get-launch-options";
import { PURPOSES } from "./spend-card";

function rangeText(range: CostRange): string {
  if (range === null) return "Unknown";
  return range[1] === 0 ? "$0" : range.map((end) => formatMoney(Number(end.toPrecision(2)))).join(" to ");
}

export function CostEstimate({ brief, options, repeats }: { brief: Brief; options: LaunchOptions; repeats: number }) {
  if (brief.optimizer !== "agent" && brief.models.length === 0) {
    return <p className="text-muted text-xs">DocTune calls no model in this run, and it costs nothing.</p>;
  }
  const estimate = estimateCost(brief, options.models, options.pages, options.textractPrice);
  const most = totalCost(Object.values(estimate).map((range) => range?.[1] ?? null));
  return (
    <section aria-label="Estimated cost" className="rounded-md bg-subtle px-3 py-2">
      <dl className="grid grid-cols-3 gap-4">
        {PURPOSES.map(([purpose, label]) => (
          <div key={purpose}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-medium">{rangeText(estimate[purpose])}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-1 text-muted text-xs">
        A rough estimate for {repeats > 1 ? `each of ${repeats} runs` : "the run"}, if it uses every iteration. No more
        than {formatMoney(brief.spendLimit * repeats)} will be spent
        {most !== null && most > brief.spendLimit ? ", so the limit may end it sooner." : "."}
      </p>
      {options.month.left < brief.spendLimit * repeats && (
        <p className="mt-1 text-doubt text-xs">
          {formatMoney(options.month.left)} is left of this project's monthly cap of {formatMoney(options.month.cap)}. A
          run that reaches the cap pauses.
        </p>
      )}
    </section>
  );
}
