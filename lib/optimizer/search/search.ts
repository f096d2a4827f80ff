import { maxBy, memoize } from "es-toolkit";
import { withoutLearned } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import type { Tuning } from "@/lib/optimizer/tuning";
import { diagnose, failingFields, type Hypothesis } from "./diagnosis";
import { fieldHypotheses } from "./field-hypotheses";
import { learningHypotheses } from "./learning-hypotheses";
import { sectionHypotheses } from "./section-hypotheses";

async function hypothesesFor(tuning: Tuning): Promise<Hypothesis[]> {
  const { compute } = tuning.setting.environment;
  const settings = tuning.best.iteration.config.read;
  const pagesOf = memoize(({ file }: FoldedDocument) =>
    compute.read({ file, settings }).catch((error) => (error instanceof DocTuneError ? [] : Promise.reject(error))),
  );
  const diagnosis = diagnose(tuning, pagesOf);
  const proposed = await Promise.all([
    learningHypotheses(diagnosis),
    sectionHypotheses(diagnosis),
    ...failingFields(diagnosis).map(fieldHypotheses),
  ]);
  return proposed.flat();
}

/**
 * Tries the most promising hypothesis that it has not tried, until it must stop; returns why it did.
 * Its next step follows from the best config and the log alone, so a resumed search takes the same path.
 */
export async function search(tuning: Tuning): Promise<string> {
  let hypotheses: Hypothesis[] | undefined;
  for (;;) {
    const stopReason = tuning.stopReason();
    if (stopReason) return stopReason;

    hypotheses ??= await hypothesesFor(tuning);
    const keys = new Set(tuning.iterations.map(({ key }) => key));
    const next = maxBy(
      hypotheses.filter(({ key }) => !keys.has(key)),
      ({ promise }) => promise,
    );
    if (!next) return "Nothing left to try.";

    const { key, title, reason, patch, evidence } = next;
    const config = patchConfig(tuning.best.iteration.config, patch);
    const measured = tuning.iterations.map((iteration) => hashValue(withoutLearned(iteration.config)));
    if (measured.includes(hashValue(config))) {
      hypotheses = hypotheses.filter((hypothesis) => hypothesis !== next);
      continue;
    }
    const { iteration } = await tuning.attempt({ key, title, hypothesis: reason, config, evidence });
    if (iteration.kept) hypotheses = undefined;
  }
}
