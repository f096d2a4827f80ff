import { round } from "es-toolkit";
import type { Example } from "./examples";

const ROUNDS = 400;
/** Of the Gaussian prior on each weight. */
const PRIOR_VARIANCE = 4;
/** What a missed space costs against a false one. Real print hides its spaces more often than generated lines do. */
const SPACE_WEIGHT = 2;

/** Logistic regression, by Newton steps on one weight at a time. */
export function fit(examples: Example[]): Record<string, number> {
  const names = Object.keys(examples[0].features) as (keyof Example["features"])[];
  const columns = names.map((name) => Float64Array.from(examples, ({ features }) => features[name]));
  const weights = names.map(() => 0);
  const odds = new Float64Array(examples.length);
  for (let pass = 0; pass < ROUNDS; pass++) {
    for (const [feature, column] of columns.entries()) {
      let [gradient, curvature] = [weights[feature] / PRIOR_VARIANCE, 1 / PRIOR_VARIANCE];
      for (let at = 0; at < odds.length; at++) {
        if (column[at] === 0) continue;
        const chance = 1 / (1 + Math.exp(-odds[at]));
        const importance = examples[at].isSpace ? SPACE_WEIGHT : 1;
        gradient += importance * (chance - Number(examples[at].isSpace)) * column[at];
        curvature += importance * chance * (1 - chance) * column[at] ** 2;
      }
      const step = -gradient / curvature;
      weights[feature] += step;
      for (let at = 0; at < odds.length; at++) odds[at] += step * column[at];
    }
  }
  return Object.fromEntries(names.map((name, feature) => [name, round(weights[feature], 2)]));
}
