import { isEqual } from "es-toolkit";
import { learns, readingFor, settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { forTraining } from "@/lib/config/learner-settings";
import { isLearnable } from "@/lib/schema/questions";
import { type Target, targetsOf } from "@/lib/schema/targets";
import type { Json } from "@/lib/values/json";
import { valueAt } from "@/lib/values/json";
import { describedTargets } from "./extract";
import { ruleTask } from "./fit-rules";
import { labelledParts } from "./labelled-parts";
import { helperOf } from "./rules/helpers";
import type { Stage } from "./stage";

/** Learns each target by itself, and the relations between those of one class. */
export const fitExtract: Stage["fit"] = async ({ config, documents, environment, keep }) => {
  const { schema, extract, finish } = config;
  const { compute } = environment;
  const parts = documents.flatMap((document) => labelledParts(schema, document));
  const isLearned = (target: Target) =>
    learns(settingsFor(extract, target.path).method) && isLearnable(schema, target) && !isComputed(finish, target.path);

  /** A target, and the hidden field that its formula reads with `printed`. */
  async function learnField(target: Target) {
    const own = parts.filter(({ className }) => className === target.className);
    const [settings, read] = [settingsFor(extract, target.path).learner, readingFor(config, target.path)];
    async function learn(what: Target, values: (Json | undefined)[], chosen = settings) {
      const examples = own.flatMap(({ file, pages }, at) =>
        values[at] === undefined ? [] : [{ file, pages, value: values[at] }],
      );
      if (examples.length === 0) return [];
      const training = forTraining(chosen);
      const trained = await compute.learnTarget({ target: what, settings: training, read, examples });
      const adjusted =
        !isEqual(training, chosen) && (await compute.adjustLearned({ file: trained.file, settings: chosen }));
      return [[what.path, keep({ ...trained, ...adjusted })] as const];
    }
    const rule = finish?.fields[target.path];
    const helper = helperOf(target, rule);
    const implied =
      rule?.compute && (helper || (rule.found && isLearned(target)))
        ? await compute.impliedByRule({ ...ruleTask({ config, documents, environment }, target.path), rule })
        : [];
    const labels = own.map(({ values }, at) => (implied[at]?.isDerived ? null : valueAt(values, target.names)));
    const learned = await Promise.all([
      isLearned(target) ? learn(target, labels) : [],
      helper
        ? learn(
            helper,
            implied.map(({ printed }) => printed),
            {},
          )
        : [],
    ]);
    return learned.flat();
  }

  const learnedTargets = targetsOf(schema).filter(isLearned);
  const related = [...new Set(learnedTargets.map(({ className }) => className))].map((name) => ({
    targets: learnedTargets.filter(({ className }) => className === name),
    labels: parts.flatMap(({ className, values }) => (className === name ? [values] : [])),
  }));
  const relates = extract.relations?.learn !== false && related.some(({ targets }) => targets.length > 1);

  const [relations, ...fields] = await Promise.all([
    relates ? compute.learnRelations(related).then(keep) : undefined,
    ...describedTargets(config).map(learnField),
  ]);
  return { ...(relations && { relations }), fields: Object.fromEntries(fields.flat()) };
};
