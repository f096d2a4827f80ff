import { sumBy, uniq } from "es-toolkit";
import { isComputed } from "@/lib/config/finish-settings";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { isFound } from "@/lib/config/found-rules";
import type { Environment } from "@/lib/pipeline/environment";
import { findRuleFor, settingsOfRule } from "@/lib/pipeline/fit-rules";
import { isLearnable } from "@/lib/schema/questions";
import { belongsTo, isChoice, targetsOf } from "@/lib/schema/targets";
import type { Diagnosis, Hypothesis } from "./diagnosis";

const FEWEST_ERRORS = 2;
/** In standard errors. A rule is chosen from thousands, with all of the labels in view. */
const EVIDENCE = 1.7;
const LONGEST_QUOTE = 160;

/**
 * Rules that would work out a field's labels, for the values and columns that have errors. `fields` narrows them by target.
 * Each rule that is kept is a new input for the others, so rules that build on rules wait until the rest have been `tried`.
 */
export async function ruleHypotheses(
  diagnosis: Diagnosis,
  environment: Environment,
  { fields, tried }: { fields?: string[]; tried?: Set<string> },
): Promise<Hypothesis[]> {
  const { config, cells, errors } = diagnosis;
  const targets = targetsOf(config.schema).filter(
    (target) => isLearnable(config.schema, target) && (fields?.includes(target.path) ?? true),
  );
  // In the order that fitting has them, and without those that cannot be read.
  const documents = diagnosis.documents
    .filter(({ id }) => !errors.some(({ document, outcome }) => document.id === id && outcome === "failed"))
    .toSorted((a, b) => a.file.hash.localeCompare(b.file.hash));

  async function propose(
    path: string,
    always: boolean,
    mayChain: boolean,
  ): Promise<(Hypothesis & { isWhole: boolean })[]> {
    const target = targets.find((each) => belongsTo(path, each.path));
    const own = config.finish?.fields[path] ?? {};
    const [all, wrong] = [cells, errors].map((some) => some.filter(({ field }) => field === path));
    const isTaken = own.compute !== undefined && (!isFound(own) || own.printed === false || !always);
    const isValue = target && (target.field.kind !== "list" || path.startsWith(`${target.path}[].`));
    if (!isValue || isTaken || wrong.length < FEWEST_ERRORS || (!always && isChoice(target.field))) return [];
    // A field that is mostly read rightly is not worth a doubtful rule, nor a new search after each rule for another field.
    const isUnread = wrong.length > all.length / 2;
    const rule = await findRuleFor({ config, documents, environment }, path, { always, chained: mayChain && isUnread });
    if (!rule || !(rule.sure || (always && isUnread))) return [];

    const { formula, held, tested } = rule;
    const mended = always ? wrong.length - (tested - held) * (all.length / tested) : Math.min(held, wrong.length) / 2;
    if (mended <= 0) return [];
    const quote = formula.length > LONGEST_QUOTE ? `${formula.slice(0, LONGEST_QUOTE)}…` : formula;
    // A rule that failed for its inputs deserves another try once they are mended.
    const inputs = uniq(pathsIn(parseFormula(formula))).map((name) =>
      isComputed(config.finish, name) ? `computed ${name}` : name,
    );
    const labels = always ? "labels" : "labels that are not printed";
    return [
      {
        key: `${path}: ${always ? "rule" : "rule where not printed"} from ${inputs.join(", ") || "the page"}`,
        title: always ? `Work out ${path} by a rule` : `Work out ${path} where it is not printed`,
        reason: `${wrong.length} of ${all.length} values are wrong. Of ${tested} ${labels}, ${held} follow one rule: ${quote}`,
        patch: {
          finish: { fields: { [path]: { dayOrder: null, ...settingsOfRule(rule), printed: always ? false : null } } },
        },
        isWhole: held === tested,
        evidence: EVIDENCE,
        promise: (mended * sumBy(wrong, ({ weight }) => weight)) / wrong.length,
      },
    ];
  }

  const paths = uniq(errors.map(({ field }) => field));
  async function proposeAll(mayChain: boolean): Promise<Hypothesis[]> {
    const proposed = paths.map(async (path) => {
      const forAll = await propose(path, true, mayChain);
      return forAll.some(({ isWhole }) => isWhole) ? forAll : [...forAll, ...(await propose(path, false, false))];
    });
    return (await Promise.all(proposed)).flat().filter(({ key }) => !tried?.has(key));
  }
  const alone = await proposeAll(false);
  return alone.length > 0 ? alone : proposeAll(true);
}
