import { maxBy } from "es-toolkit";
import { learns, settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { isPaid } from "@/lib/config/models-named";
import { patchConfig } from "@/lib/config/patch";
import { fallBackTo } from "@/lib/errors";
import type { Tuning } from "@/lib/optimizer/tuning";
import { isFault } from "@/lib/providers/model-error";
import { hasQuestions, isLearnable } from "@/lib/schema/questions";
import { captionHypotheses } from "./caption-hypotheses";
import { type Diagnosis, diagnose, type FieldDiagnosis, failingFields, type Hypothesis } from "./diagnosis";
import { fieldHypotheses } from "./field-hypotheses";
import {
  learningHypotheses,
  learningKey,
  singleFieldHypotheses,
  unlearnedStages,
  withoutPatternHypotheses,
} from "./learning-hypotheses";
import { modelHypotheses, PAID_KEY } from "./model-hypotheses";
import { outsideHypotheses } from "./outside-hypotheses";
import { readHypotheses } from "./read-hypotheses";
import { ruleHypotheses } from "./rule-hypotheses";
import { sectionHypotheses } from "./section-hypotheses";
import { fromTextract } from "./textract-hypotheses";

/** Narrows a search that is one step of an agent's run. */
type Scope = {
  /** Paths of the only targets to work on. */
  fields?: string[];
  iterations?: number;
  /** Keys of hypotheses that were tried before this run's log began. */
  skip?: string[];
  onStep?: () => Promise<void>;
};

/** Edits that cost money wait until the free ones are spent, or until only this many iterations are left. */
const KEPT_FOR_MODELS = 8;

async function hypothesesFor(
  tuning: Tuning,
  { fields }: Scope,
  paid: boolean,
  tried: Set<string>,
): Promise<Hypothesis[]> {
  const { compute } = tuning.setting.environment;
  const settings = tuning.best.iteration.config.read;
  const pagesOf: Diagnosis["pagesOf"] = ({ file }, changed) =>
    compute.read({ file, settings: { ...settings, ...changed } }).catch(fallBackTo([]));
  const diagnosis = diagnose(tuning, pagesOf);
  if (diagnosis.config.outside) return outsideHypotheses(diagnosis);
  if (paid) return modelHypotheses(diagnosis, tuning.setting);
  const { schema, extract, finish } = diagnosis.config;
  const learned = failingFields(diagnosis).filter(
    ({ target }) =>
      isLearnable(schema, target) &&
      learns(settingsFor(extract, target.path).method) &&
      !isComputed(finish, target.path),
  );
  // Until the labels have been learned from, errors say little about which fields need a rule.
  const isOwed =
    !fields &&
    unlearnedStages(diagnosis.config).some((stage) => !tuning.iterations.some(({ key }) => key === learningKey(stage)));
  const rules =
    isOwed || !tuning.setting.brief.editable.includes("rules")
      ? []
      : await ruleHypotheses(diagnosis, tuning.setting.environment, { fields, tried });
  const forField = async (field: FieldDiagnosis) => [
    ...fieldHypotheses(field),
    ...(await captionHypotheses(field, compute)),
  ];
  if (fields) {
    const chosen = learned.filter(({ target }) => fields.includes(target.path));
    return [...rules, ...(await Promise.all(chosen.map(forField))).flat()];
  }
  const proposed = await Promise.all([
    rules,
    learningHypotheses(diagnosis),
    singleFieldHypotheses(diagnosis),
    withoutPatternHypotheses(diagnosis),
    readHypotheses(diagnosis),
    fromTextract(diagnosis),
    sectionHypotheses(diagnosis),
    ...learned.map(forField),
  ]);
  return proposed.flat();
}

/**
 * Tries the most promising hypothesis that it has not tried, until it must stop; returns why it did.
 * Its next step follows from the best config and the log alone, so a resumed search takes the same path.
 */
export async function search(tuning: Tuning, scope: Scope = {}): Promise<string> {
  const last = tuning.iterations.length + (scope.iterations ?? Infinity);
  let hypotheses: Hypothesis[] | undefined;
  const refused: string[] = [];
  const { brief } = tuning.setting;
  const mayPay = brief.models.length > 0 && !scope.fields;
  let paid = mayPay && (tuning.iterations.at(-1)?.key.startsWith(PAID_KEY) ?? false);
  for (;;) {
    const keys = new Set([
      ...tuning.iterations.map(({ key }) => key),
      ...(scope.skip ?? []),
      ...refused,
      ...tuning.unanswered.keys(),
    ]);
    // Names alone may score well by luck, and then fail on the first document that looks different.
    const owed =
      !scope.fields && unlearnedStages(tuning.best.iteration.config).some((stage) => !keys.has(learningKey(stage)));
    const stopReason = tuning.stopReason({ owed });
    if (stopReason) return stopReason;
    if (tuning.iterations.length >= last) return "The search has more to try.";
    await scope.onStep?.();

    const isLate = tuning.iterations.length > Math.max(brief.iterations - KEPT_FOR_MODELS, brief.iterations / 2);
    if (mayPay && !paid && isLate) [paid, hypotheses] = [true, undefined];
    hypotheses ??= await hypothesesFor(tuning, scope, paid, keys);
    const next = maxBy(
      hypotheses.filter(({ key }) => !keys.has(key)),
      ({ promise }) => promise,
    );
    if (!next && mayPay && !paid) {
      [paid, hypotheses] = [true, undefined];
      continue;
    }
    if (!next && !mayPay && hasQuestions(tuning.best.iteration.config.schema))
      return "Only a model can answer questions, and the brief allows none.";
    if (!next) return "Nothing left to try.";

    const { key, title, reason, patch, evidence } = next;
    const config = patchConfig(tuning.best.iteration.config, patch);
    hypotheses = hypotheses.filter((hypothesis) => hypothesis !== next);
    if (tuning.iterationWith(config) || tuning.refusal(config)) {
      if (next.promise === Infinity) refused.push(key);
      continue;
    }
    if (next.probe && !(await next.probe())) continue;
    try {
      const { iteration } = await tuning.attempt({ key, title, hypothesis: reason, config, evidence });
      // Even a rule that is discarded changes which rules are proposed.
      if (iteration.kept || owed || patch.finish) hypotheses = undefined;
    } catch (error) {
      // Where other configs got their answers, it is this edit that the endpoint does not take.
      if (!isFault(error, "refused") || !tuning.iterations.some(({ config }) => isPaid(config))) throw error;
      tuning.unanswered.set(key, title);
    }
  }
}
