import { minBy, sumBy } from "es-toolkit";
import { Stat } from "@/components/ui/stat";
import { formatCount, formatMoney, formatPercent } from "@/lib/format";
import type { Overview } from "@/lib/server/overview/get-overview";

export function formatSpend({ spend, spendIsPartial }: { spend: number; spendIsPartial: boolean }): string {
  if (!spendIsPartial) return formatMoney(spend);
  return spend > 0 ? `Over ${formatMoney(spend)}` : formatMoney(null);
}

export function Totals({ overview: { projects, spendDays } }: { overview: Overview }) {
  const total = (name: "spend" | "processing" | "openQuestions" | "toReview") =>
    sumBy(projects, (project) => project[name]);
  const runs = sumBy(projects, ({ unfinishedRuns }) => unfinishedRuns.length);
  const live = projects.flatMap(({ name, live }) => (live ? [{ name, ...live }] : []));
  const weakest = minBy(live, ({ accuracy }) => accuracy);
  const spendIsPartial = projects.some((project) => project.spendIsPartial);
  return (
    <div className="mb-4 grid grid-cols-2 gap-4 lg:grid-cols-4">
      <Stat
        label="Projects with a live config"
        value={`${live.length} of ${projects.length}`}
        detail={
          <span className="block truncate">
            {weakest
              ? `Lowest ${formatPercent(weakest.accuracy)}, ${weakest.name}`
              : "Approve a config to put it to work"}
          </span>
        }
      />
      <Stat
        label={`Spend in the last ${spendDays} days`}
        value={formatSpend({ spend: total("spend"), spendIsPartial })}
        detail={spendIsPartial ? "Some calls had no known price" : "On language models"}
      />
      <Stat
        label="Under way"
        value={formatCount(runs, "run")}
        detail={`${formatCount(total("processing"), "document")} being processed`}
      />
      <Stat
        label="Waiting for people"
        value={formatCount(total("openQuestions"), "question")}
        detail={`${formatCount(total("toReview"), "document")} to review`}
      />
    </div>
  );
}
