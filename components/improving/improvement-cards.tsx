import Link from "next/link";
import { Card } from "@/components/ui/card";
import { formatCount, formatInterval, formatMoney, formatPercent, formatWhole } from "@/lib/format";
import type { Improvement } from "./improvement-settings";

type Props = Improvement & { projectId: string };

function ErrorRates({ audit: { errors, waiting, rejected } }: Props) {
  const rates = errors && {
    "Automated values that are wrong": errors.values,
    "Automated documents with an error": errors.documents,
  };
  return (
    <Card
      title="Errors in production"
      description="From automated documents that were picked at random and checked whole."
    >
      {rates ? (
        <dl className="grid grid-cols-2 gap-4">
          {Object.entries(rates).map(([label, { rate, interval, wrong, checked }]) => (
            <div key={label}>
              <dt className="text-muted text-xs">{label}</dt>
              <dd className="font-semibold text-lg">{formatPercent(rate)}</dd>
              <dd className="text-muted text-xs">
                {formatWhole(wrong)} of {formatWhole(checked)}; 95% interval {formatInterval(interval)}
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <p className="text-muted">None of the live config's has been checked yet.</p>
      )}
      <p className="mt-2 text-muted text-xs empty:hidden">
        {waiting > 0 && `${formatCount(waiting, "picked document is", "picked documents are")} waiting for review. `}
        {rejected > 0 && `${formatCount(rejected, "was", "were")} rejected, and not counted.`}
      </p>
    </Card>
  );
}

function lastAttempt({ isRunning, failure, offer, isDismissed }: NonNullable<Improvement["challenge"]>): string {
  if (isRunning) return "is learning from reviewed documents.";
  if (failure !== null) return `gave no challenger: ${failure}`;
  if (offer) return "made a challenger, which waits for a decision.";
  return isDismissed ? "made a challenger, which was dismissed." : "found nothing better than the live config.";
}

function Learning({ projectId, settings, corrected, spent, challenge }: Props) {
  const budget =
    settings.monthlyBudget > 0
      ? `${formatMoney(spent)} of this month's ${formatMoney(settings.monthlyBudget)} is spent.`
      : "These runs call no model and cost nothing.";
  return (
    <Card title="Learning from reviews" description={budget}>
      {challenge && (
        <p className="mb-2">
          {challenge.run ? (
            <Link href={`/projects/${projectId}/runs/${challenge.run.id}`} className="link">
              Run {challenge.run.number}
            </Link>
          ) : (
            "A run"
          )}{" "}
          {lastAttempt(challenge)}
        </p>
      )}
      {!challenge?.isRunning && !challenge?.offer && (
        <p className="text-muted">
          The next run starts after {formatCount(settings.runsAfter ?? 0, "corrected document")}, or when new layouts
          rise{challenge && ", and at least a day after the last"}. So far there {corrected === 1 ? "is" : "are"}{" "}
          {formatWhole(corrected)}.
        </p>
      )}
    </Card>
  );
}

/** Each of the two shows only for a project that has asked for it. */
export function ImprovementCards(props: Props) {
  const { settings, audit } = props;
  return (
    <div className="grid gap-4 empty:hidden xl:auto-cols-fr xl:grid-flow-col">
      {(settings.auditShare > 0 || audit.errors) && <ErrorRates {...props} />}
      {settings.runsAfter !== null && <Learning {...props} />}
    </div>
  );
}
