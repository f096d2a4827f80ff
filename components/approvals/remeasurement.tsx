import { Evaluate } from "@/components/configs/config-actions";
import { MEASURE_NAMES } from "@/components/configs/wording";
import { KeepFresh } from "@/components/keep-fresh";
import { Notice } from "@/components/ui/notice";
import { formatInterval, formatPercent } from "@/lib/format";
import type { Remeasurement } from "@/lib/server/approvals/get-remeasurement";
import type { Figure } from "@/lib/server/store/figure";

const inWords = ({ accuracy, measure, interval }: Figure) =>
  `${formatPercent(accuracy)} (${MEASURE_NAMES[measure].toLowerCase()}, 95% interval ${formatInterval(interval)})`;

function whyNoFigure({ evaluating, failure, paid }: Remeasurement): string {
  if (evaluating) return "It is being measured again.";
  if (failure) return `It could not be measured again. ${failure}`;
  return paid
    ? "Measuring it again costs money, so that waits until an analyst asks."
    : "It has not been measured since.";
}

type Props = { projectId: string; remeasurement: Remeasurement; canMeasure: boolean };

/** Says that an upgrade has changed how pages are read, and what that did to the live config. */
export function RemeasurementNotice({ projectId, remeasurement, canMeasure }: Props) {
  const { configId, before, after, isComparable, paid, evaluating } = remeasurement;
  return (
    <Notice
      tone={after && after.accuracy >= before.accuracy ? "neutral" : "doubt"}
      className="flex items-center justify-between gap-3"
    >
      <p>
        <strong>An upgrade has changed how pages are read.</strong> Before it, the live config scored {inWords(before)}.{" "}
        {after ? (
          <>
            Measured again, it scores {inWords(after)}
            {isComparable ? " on the same labels." : ". The labels have changed too, which may explain a difference."}
          </>
        ) : (
          whyNoFigure(remeasurement)
        )}
      </p>
      {!after && canMeasure && (
        <Evaluate projectId={projectId} configId={configId} paid={paid} evaluating={evaluating}>
          Measure again
        </Evaluate>
      )}
      {!after && evaluating && <KeepFresh seconds={3} />}
    </Notice>
  );
}
