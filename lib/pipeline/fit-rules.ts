import type { Config } from "@/lib/config/config";
import type { FinishField } from "@/lib/config/finish-settings";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { checksumOf, isFound, withoutFormula } from "@/lib/config/found-rules";
import { belongsTo, targetsOf } from "@/lib/schema/targets";
import type { Environment, Labelled } from "./environment";
import { labelledParts } from "./labelled-parts";
import type { LearnedRule } from "./rules/learn-rule";

type Training = { config: Config; documents: Labelled[]; environment: Environment };

/** What the jobs on one value's rule are handed. */
export function ruleTask({ config: { schema, read }, documents }: Training, path: string) {
  const all = targetsOf(schema);
  const className = all.find((target) => belongsTo(path, target.path))?.className;
  const examples = documents
    .flatMap((document) => labelledParts(schema, document))
    .filter((part) => part.className === className);
  return { path, read, examples, targets: all.filter((target) => target.className === className) };
}

/** A rule that gives this share of the labels from what is read needs no help from other rules. */
const STANDS_ALONE = 0.95;

/**
 * Finds one value's rule from the labels: for all of them with `always`, and otherwise for those that are not printed.
 * With `chained`, it may use the values that are computed before it.
 */
export async function findRuleFor(
  training: Training,
  path: string,
  { always, chained = true }: { always: boolean; chained?: boolean },
): Promise<LearnedRule | undefined> {
  const fields = Object.entries(training.config.finish?.fields ?? {});
  const place = fields.findIndex(([name]) => name === path);
  const computedIn = (some: typeof fields) => some.flatMap(([name, { printed }]) => (printed === false ? name : []));
  const [computed, later] =
    place < 0 ? [computedIn(fields), []] : [fields.slice(0, place), fields.slice(place + 1)].map(computedIn);
  const { learnRule } = training.environment.compute;
  const job = { ...ruleTask(training, path), always };
  // The other rules seldom matter, and leaving them out lets this search be reused as they are added.
  let rule = await learnRule({ ...job, computed: [], later: [] });
  if (chained && computed.length > 0 && !(rule?.sure && rule.held >= STANDS_ALONE * rule.tested))
    rule = await learnRule({ ...job, computed, later: [] });
  const readsAhead = rule && pathsIn(parseFormula(rule.formula)).some((name) => later.includes(name));
  return readsAhead ? learnRule({ ...job, computed, later }) : rule;
}

export const settingsOfRule = ({ formula, dayOrder, held, tested }: LearnedRule): FinishField => ({
  compute: formula,
  ...(dayOrder && { dayOrder }),
  reliability: Number(((held + 0.9) / (tested + 1)).toFixed(2)),
  found: checksumOf(formula),
});

/** The config with each found rule found again, from these documents alone. */
export async function fitRules(training: Training): Promise<Config> {
  const { config } = training;
  if (!config.finish) return config;
  const fields = await Promise.all(
    Object.entries(config.finish.fields).map(async ([path, own]) => {
      if (!isFound(own)) return [path, own] as const;
      const always = own.printed === false;
      const rule = await findRuleFor(training, path, { always });
      // Where nothing is read, a doubtful rule beats none.
      return [path, { ...withoutFormula(own), ...(rule && (always || rule.sure) && settingsOfRule(rule)) }] as const;
    }),
  );
  return { ...config, finish: { ...config.finish, fields: Object.fromEntries(fields) } };
}
