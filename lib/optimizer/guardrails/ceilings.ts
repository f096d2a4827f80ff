import { formatMoney } from "@/lib/format";
import type { Brief } from "@/lib/optimizer/brief";
import type { Measurement } from "@/lib/optimizer/measure";

export type Running = Pick<Measurement, "costPerPage" | "millisecondsPerPage">;

/** `times` is how many times the ceiling the figure comes to. */
export type Excess = { times: number; text: string };

/** The ceiling that a config passes by the most, if it passes one. An unknown price is within no ceiling. */
export function excessOf(brief: Brief, { costPerPage, millisecondsPerPage }: Running): Excess | undefined {
  const excesses: Excess[] = [];
  if (brief.costPerPage !== null && (costPerPage === null || costPerPage > brief.costPerPage)) {
    const cost = costPerPage === null ? "has an unknown price" : `costs ${formatMoney(costPerPage)} a page`;
    excesses.push({
      times: (costPerPage ?? Infinity) / Math.max(brief.costPerPage, Number.EPSILON),
      text: `${cost} against a ceiling of ${formatMoney(brief.costPerPage)}`,
    });
  }
  const seconds = millisecondsPerPage / 1000;
  if (brief.secondsPerPage !== null && seconds > brief.secondsPerPage) {
    excesses.push({
      times: seconds / brief.secondsPerPage,
      text: `takes ${Number(seconds.toPrecision(2))} s a page against a ceiling of ${brief.secondsPerPage} s`,
    });
  }
  return excesses.sort((a, b) => b.times - a.times)[0];
}

/** Ranks runs' winners. Any within the ceilings is ahead of every one over them, and among those the nearest leads. */
export function standingUnder(brief: Brief, tuning: Running & { accuracy: number }): number {
  const excess = excessOf(brief, tuning);
  return excess ? -excess.times : tuning.accuracy;
}
