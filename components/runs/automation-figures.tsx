import { MEASURE_NAMES } from "@/components/configs/wording";
import { Stat } from "@/components/ui/stat";
import { automationFigures, layoutsInWords, ruleInWords } from "@/lib/pipeline/review/wording";
import type { RunView } from "@/lib/server/runs/get-run";

/** How much the best config would do alone, by the most trustworthy measure that it has so far. */
export function AutomationFigures({ run: { automation, layouts } }: { run: RunView }) {
  if (!automation) return null;
  return (
    <section aria-label="Automation">
      <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        {automationFigures(automation).map(({ label, share, count }, index) => (
          <Stat key={label} headline={index === 0} label={label} value={share} detail={count} />
        ))}
      </div>
      <p className="mt-2 text-muted text-xs">
        {MEASURE_NAMES[automation.measure]}, iteration {automation.iteration}. {ruleInWords(automation.rule)}{" "}
        {layouts && layoutsInWords(layouts)}
      </p>
    </section>
  );
}
