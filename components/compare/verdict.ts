import { formatCount, formatDuration, formatMoney, formatPercent, formatPoints, formatWhole } from "@/lib/format";
import { automationFigures } from "@/lib/pipeline/review/wording";
import type { Compared } from "@/lib/server/compare/compare-configs";

/** What a manager tells the comparison about their own work. */
export type Volume = { pages: number; secondsPerCheck: number };

export const monthlyCost = ({ figure }: Compared, { pages }: Volume): number | null =>
  figure?.costPerPage == null ? null : figure.costPerPage * pages;

/** Null where the config gives no confidences, so that nothing says which values to check. */
export function reviewHours({ work }: Compared, { pages, secondsPerCheck }: Volume): string | null {
  if (work?.checksPerPage == null) return null;
  const hours = (work.checksPerPage * pages * secondsPerCheck) / 3600;
  return formatCount(Number(hours.toFixed(hours < 10 ? 1 : 0)), "hour");
}

export function timeToMake({ hours, millisecondsToFind }: Compared): string | null {
  if (hours !== null) return formatCount(hours, "hour");
  return millisecondsToFind === null ? null : formatDuration(millisecondsToFind);
}

/** A name that a person chose goes in quotes, so that it reads as a name in a sentence. */
export const named = ({ title }: Compared): string => (/^Config \d+$/.test(title) ? title : `“${title}”`);

/** How `config` stands against `reference`, in sentences. Null until both are measured. */
export function verdictOf(reference: Compared, config: Compared, volume: Volume) {
  const { standing, figure } = config;
  if (!standing || !figure || !reference.figure) return null;
  const { difference, interval, real, moreDocuments, documents } = standing;
  const both = `${formatPercent(figure.accuracy)} against ${formatPercent(reference.figure.accuracy)}`;
  const gap = `${Math.abs(difference * 100).toFixed(1)} points ${difference > 0 ? "more" : "less"} accurate than ${named(reference)} (${both})`;
  const isLevel = moreDocuments === null;

  const headline = isLevel
    ? `${named(config)} is as accurate as ${named(reference)} (${formatPercent(figure.accuracy)}).`
    : `${named(config)} is ${gap}, ${real ? "and the difference is real" : "but that could be chance"}.`;
  const evidence = [
    `Paired over ${formatCount(documents, "document")}, the 95% interval of the difference is ${formatPoints(interval[0])} to ${formatPoints(interval[1])} points.`,
    !real && !isLevel && `About ${formatCount(moreDocuments, "more labelled document")} would tell.`,
  ];

  const [cost, costBefore] = [config, reference]
    .map((each) => monthlyCost(each, volume))
    .map((dollars) => (dollars === null ? "an unknown amount" : formatMoney(dollars)));
  const [review, reviewBefore] = [config, reference].map((each) => reviewHours(each, volume));
  const [made, madeBefore] = [config, reference].map(timeToMake);
  const against = (other: string | null, own?: string) =>
    other === own ? `, the same as ${named(reference)}` : other ? `, against ${other}` : "";
  const [alone, aloneBefore] = [config, reference].map(({ work }) => {
    if (!work?.automation) return null;
    const [values, wrong] = automationFigures(work.automation);
    return work.automation.automated > 0 ? `${values.share} of values with ${wrong.share} of them wrong` : "nothing";
  });
  const work = [
    alone && `It automates ${alone}${against(aloneBefore, alone)}.`,
    `At ${formatWhole(volume.pages)} pages a month ${cost === costBefore && cost.startsWith("$") ? `it costs the same, ${cost}` : `it costs ${cost}${against(costBefore)}`}.`,
    review && `Checking its doubtful values takes about ${review} a month${against(reviewBefore, review)}.`,
    made && `It took ${made} to make${against(madeBefore)}.`,
  ];
  const tone = !real ? "doubt" : difference > 0 ? "good" : "wrong";
  return {
    tone,
    headline,
    evidence: evidence.filter(Boolean).join(" "),
    work: work.filter(Boolean).join(" "),
  } as const;
}
