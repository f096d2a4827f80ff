import Link from "next/link";
import { MEASURE_NAMES } from "@/components/configs/wording";
import { Stat } from "@/components/ui/stat";
import { formatCount, formatInterval, formatPageCost, formatPercent, formatWhole } from "@/lib/format";
import { automationFigures } from "@/lib/pipeline/review/wording";
import type { Standing } from "@/lib/server/overview/get-standing";

export function StandingFigures({ projectId, standing }: { projectId: string; standing: Standing }) {
  const { labels, config, isLive, lastRun, processing } = standing;
  const figures = config?.figures;
  const [automated, wrong] = figures ? automationFigures(figures.automation) : [];
  const unknown = config ? "Not measured yet" : "Known after the first run";
  const part = ({ done, total }: typeof labels.eval) => `${formatWhole(done)} of ${formatWhole(total)}`;
  const all = { done: labels.eval.done + labels.test.done, total: labels.eval.total + labels.test.total, open: 0 };
  return (
    <section aria-label="Where it stands">
      <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        <Stat
          label="Documents labelled"
          value={part(all)}
          detail={
            labels.test.total > 0
              ? `${part(labels.eval)} for tuning, ${part(labels.test)} for testing`
              : "All are for tuning"
          }
        />
        <Stat
          label="Accuracy"
          value={formatPercent(figures?.accuracy)}
          detail={
            figures ? `${MEASURE_NAMES[figures.measure]}, 95% interval ${formatInterval(figures.interval)}` : unknown
          }
        />
        <Stat
          label="Values automated"
          value={automated?.share ?? formatPercent(null)}
          detail={
            !figures
              ? unknown
              : figures.automation.automated > 0
                ? `They need no review, and ${wrong.share} of them are wrong`
                : "Every value needs review"
          }
        />
        <Stat
          label="Cost per 1,000 pages"
          value={figures ? formatPageCost(figures.costPerPage) : formatPercent(null)}
          detail={figures ? "For language models" : unknown}
        />
      </div>
      {config && (
        <p className="mt-2 text-muted text-xs">
          <Link className="link" href={`/projects/${projectId}/configs/${config.id}`}>
            {config.title}
          </Link>{" "}
          {isLive
            ? "is live, and these are its figures."
            : `is the best of run ${lastRun?.number}. Nothing is live yet.`}
          {processing > 0 && ` ${formatCount(processing, "document is", "documents are")} being processed.`}
        </p>
      )}
    </section>
  );
}
