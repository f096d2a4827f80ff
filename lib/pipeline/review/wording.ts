import type { ReviewRule } from "@/lib/config/review-settings";
import { formatCount, formatPercent, formatWhole } from "@/lib/format";
import type { Summary } from "@/lib/scoring/score";
import type { Automation } from "./automation";

export const boundInWords = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;

export const ruleInWords = ({ maxError, threshold }: ReviewRule): string =>
  threshold === undefined
    ? `The aim is that at most ${boundInWords(maxError)} of unreviewed values are wrong.`
    : `Review takes values under ${boundInWords(threshold)} confidence.`;

/** The figures that every view of automation shows, each a part of a whole. */
const FIGURES = [
  ["Values automated", "automated", "values"],
  ["Wrong among those", "wrong", "automated"],
  ["Documents automated", "untouched", "documents"],
  ["With an error among those", "untouchedWrong", "untouched"],
] as const;

export const AUTOMATION_LABELS = FIGURES.map(([label]) => label);

export const automationFigures = (automation: Automation) =>
  FIGURES.map(([label, part, whole]) => ({
    label,
    share: formatPercent(automation[whole] > 0 ? automation[part] / automation[whole] : null),
    count: `${formatWhole(automation[part])} of ${formatWhole(automation[whole])}`,
  }));

export function automationInWords(automation: Automation): string {
  if (automation.automated === 0) return "Every value needs review.";
  const [values, wrong, documents, faulty] = automationFigures(automation);
  const whole =
    automation.untouched > 0
      ? `${documents.share} of documents need none (${documents.count}), and ${faulty.share} of those have an error.`
      : "Every document has something to review.";
  return `${values.share} of values need no review (${values.count}), and ${wrong.share} of those are wrong. ${whole}`;
}

export function layoutsInWords(layouts: NonNullable<Summary["layouts"]>): string {
  const [known, fresh] = [layouts.known, layouts.new].map(
    (estimate) => estimate && `${formatPercent(estimate.accuracy)} of ${formatCount(estimate.cells, "value")}`,
  );
  if (!known) return `Every tuning document was read as a new layout: ${fresh} are right.`;
  if (!fresh) return `Of known layouts, ${known} in the tuning set are right. New layouts were not measured.`;
  return `In the tuning set, ${known} are right where the layout is known, and ${fresh} where it is new.`;
}
