import { learns, readingFor, settingsFor } from "@/lib/config/extract-settings";
import { isLearnable } from "@/lib/schema/questions";
import { type Target, targetsOf } from "@/lib/schema/targets";
import { valueAt } from "@/lib/values/json";
import { describedTargets } from "./extract";
import { labelledParts } from "./labelled-parts";
import type { Stage } from "./stage";

/** Learns each target by itself, and the relations between those of one class. */
export const fitExtract: Stage["fit"] = async ({ config, documents, environment: { compute }, keep }) => {
  const { schema, extract } = config;
  const parts = documents.flatMap((document) => labelledParts(schema, document));
  const isLearned = (target: Target) => learns(settingsFor(extract, target.path).method) && isLearnable(schema, target);

  async function learnField(target: Target) {
    const examples = parts.flatMap(({ file, pages, className, values }) => {
      const value = className === target.className ? valueAt(values, target.names) : undefined;
      return value === undefined ? [] : [{ file, pages, value }];
    });
    if (examples.length === 0) return [];
    const [settings, read] = [settingsFor(extract, target.path).learner, readingFor(config, target.path)];
    return [[target.path, keep(await compute.learnTarget({ target, settings, read, examples }))] as const];
  }

  const learnedTargets = targetsOf(schema).filter(isLearned);
  const related = [...new Set(learnedTargets.map(({ className }) => className))].map((name) => ({
    targets: learnedTargets.filter(({ className }) => className === name),
    labels: parts.flatMap(({ className, values }) => (className === name ? [values] : [])),
  }));
  const relates = extract.relations?.learn !== false && related.some(({ targets }) => targets.length > 1);

  const [relations, ...fields] = await Promise.all([
    relates ? compute.learnRelations(related).then(keep) : undefined,
    ...describedTargets(config).filter(isLearned).map(learnField),
  ]);
  return { ...(relations && { relations }), fields: Object.fromEntries(fields.flat()) };
};
