import { minBy, sumBy } from "es-toolkit";
import { Stat } from "@/components/ui/stat";
import { formatCount, formatMoney, formatPercent } from "@/lib/format";
import type { Overview } from "@/lib/server/overview/get-overview";

export function formatSpend({ spend, spendIsPartial }: { spend: number; spendIsPartial: boolean }): string {
  if (!spendIsPartial) return formatMoney(spend);
  return spend > 0 ? `Over ${formatMoney(spend)}` : formatMoney(null);
}

export function Totals({ overview: { projects, spendDays } }: { overview: Overview }) {
  const total = (count: (project: (typeof projects)[number]) => number) => sumBy(projects, count);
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
        value={formatSpend({ spend: total(({ spend }) => spend), spendIsPartial })}
        detail={spendIsPartial ? "Some calls had no known price" : "On language models"}
      />
      <Stat
        label="Under way"
        value={formatCount(
          total(({ unfinishedRuns }) => unfinishedRuns.length),
          "run",
        )}
        detail={`${formatCount(
          total(({ processing }) => processing),
          "document",
        )} being processed`}
      />
      <Stat
        label="Waiting for people"
        value={formatCount(
          total(({ openQuestions }) => openQuestions),
          "question",
        )}
        detail={`${formatCount(
          total(({ toReview }) => toReview),
          "document",
        )} to review`}
      />
    </div>
  );
}
