import { clamp, groupBy, round } from "es-toolkit";
import type { Line } from "@/lib/config/review-settings";
import { chanceOf, logOdds } from "@/lib/pipeline/review/calibrate";

/** Samples of one path and about one confidence: their weight, and that of the right ones. */
export type Bin = { path: string; confidence: number; weight: number; right: number };

/** How far each part of a line is expected to be from leaving the raw confidence as it is, in standard deviations. */
const DEVIATION = { shift: 1, field: 1, slope: 0.35 };
const LEAST_SLOPE = 0.05;
const ROUNDS = 60;

/**
 * A logistic regression on the raw log-odds, with a shift for each field. All fields share the slope and most of the
 * shift, since 25 values say little about one field alone. Gives the line of a path, even of one with no bins.
 */
export function fitLines(bins: Bin[]): (path: string) => Line {
  const points = bins.map((bin) => ({ ...bin, raw: logOdds(bin.confidence), odds: logOdds(bin.confidence) }));
  type Point = (typeof points)[number];
  const term = (deviation: number, own: Point[], input: (point: Point) => number = () => 1) => ({
    deviation,
    own,
    input,
    value: 0,
  });
  const shift = term(DEVIATION.shift, points);
  const slope = term(DEVIATION.slope, points, ({ raw }) => raw);
  const byPath = Object.entries(groupBy(points, ({ path }) => path));
  const fields = new Map(byPath.map(([path, own]) => [path, term(DEVIATION.field, own)]));

  // Newton's method, a term at a time. Steps are short, as it overshoots where a sure value was wrong.
  for (let pass = 0; pass < ROUNDS; pass++) {
    for (const each of [shift, slope, ...fields.values()]) {
      const { deviation, own, input } = each;
      let [pull, precision] = [-each.value / deviation ** 2, deviation ** -2];
      for (const point of own) {
        const chance = chanceOf(point.odds);
        pull += (point.right - point.weight * chance) * input(point);
        precision += point.weight * chance * (1 - chance) * input(point) ** 2;
      }
      const wanted = clamp(pull / precision, -deviation / 2, deviation / 2);
      const step = each === slope ? Math.max(wanted, LEAST_SLOPE - 1 - slope.value) : wanted;
      each.value += step;
      for (const point of own) point.odds += step * input(point);
    }
  }

  return (path) => ({
    slope: round(1 + slope.value, 3),
    shift: round(shift.value + (fields.get(path)?.value ?? 0), 3),
  });
}
