import { mean, range } from "es-toolkit";

/** An iteration that was kept, and so was the best config from then until the next one. */
export type Step = {
  number: number;
  configId: string;
  tuning: { accuracy: number; costPerPage: number | null; millisecondsPerPage: number };
  test: number | null;
  nested: number | null;
  costPerPage: number | null;
};

const AUC_ITERATIONS = 50;

/**
 * AUC-50-Calibrated: the running maximum of test accuracy less that of iteration 0, averaged over iterations 1 to 50.
 * Only kept configs count, so a discarded one's luck on the test set earns nothing. A shorter run stays at its last level.
 */
function calibratedAuc(steps: Step[]): number | null {
  const start = steps[0]?.test;
  if (start == null) return null;
  const peakAt = (iteration: number) =>
    Math.max(...steps.map(({ number, test }) => (number <= iteration ? (test ?? 0) : 0)));
  return mean(range(1, AUC_ITERATIONS + 1).map((iteration) => peakAt(iteration) - start));
}

/** The winner is the last step, chosen on eval alone; its test accuracy is the run's peak test accuracy. */
export const summarizeCurve = (steps: Step[]) => ({ best: steps.at(-1) ?? null, auc: calibratedAuc(steps) });
