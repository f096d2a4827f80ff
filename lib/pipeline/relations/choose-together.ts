import { maxBy, sumBy } from "es-toolkit";
import { parseFormula, pathsIn } from "@/lib/config/formula";
import { overlapX, overlapY } from "@/lib/documents/geometry";
import { type Answer, FLAGGED_CONFIDENCE, type Found, withFlags } from "@/lib/learning/found";
import { evaluate } from "@/lib/pipeline/finish/evaluate";
import { Worksheet } from "@/lib/pipeline/finish/worksheet";
import { withReason } from "@/lib/pipeline/prediction";
import { belongsTo, type Target } from "@/lib/schema/targets";
import { isBlank, nest } from "@/lib/values/json";
import { type Relations, shareWords, TOLERANCE } from "./learn-relations";

/** A target with the answers that it could have. What their chances leave of 1 is the chance that it has none of them. */
type Open = {
  target: Target;
  found: Found;
  options: (Answer & { chance: number })[];
  notes: string[];
  flags: string[];
};

/** How much likelier a combination of answers becomes. */
const ODDS = { equationHolds: 8, orderHolds: 1.15, broken: 0.1 };
/** No more can be weighed together: each has several answers, and every combination is tried. */
const MOST_TOGETHER = 5;
/** A table may have every row and still a wrong figure in one. */
const TABLE_CHANCE = 0.7;

function open(target: Target, found: Found): Open {
  const evidence = found.details[""];
  const answers =
    isBlank(found.value) || !evidence ? [] : [{ value: found.value, evidence }, ...(found.runnersUp ?? [])];
  const share = target.field.kind === "list" ? TABLE_CHANCE : 1;
  return {
    target,
    found,
    notes: [],
    flags: [],
    options: answers.map((answer) => ({ ...answer, chance: share * answer.evidence.confidence })),
  };
}

const bestOf = ({ options }: Open) => maxBy(options, ({ chance }) => chance) ?? options[0];

/** Reweighs the answers of some fields by the odds of each combination. One with an unknown answer keeps its weight. */
function reweigh(fields: Open[], oddsOf: (answers: Answer[]) => number): void {
  const combinations = fields.reduce<Open["options"][]>(
    (all, { options }) => all.flatMap((chosen) => options.map((option) => [...chosen, option])),
    [[]],
  );
  const gains = combinations.map((chosen) => ({
    chosen,
    gain: chosen.reduce((product, { chance }) => product * chance, oddsOf(chosen) - 1),
  }));
  const total = 1 + sumBy(gains, ({ gain }) => gain);
  for (const option of fields.flatMap(({ options }) => options)) {
    option.chance = (option.chance + sumBy(gains, ({ chosen, gain }) => (chosen.includes(option) ? gain : 0))) / total;
  }
}

/** Reweighs the answers by a rule. Returns what checks that rule once every answer has been chosen. */
function applyRule(rule: string, all: Open[]): (() => void) | undefined {
  const formula = parseFormula(rule);
  const owners = pathsIn(formula).map((path) => all.find(({ target }) => belongsTo(path, target.path)));
  const fields = [...new Set(owners)].filter((field) => field !== undefined);
  if (owners.some((field) => !field?.options.length)) return;
  const holds = (answers: Answer[]) => {
    const values = nest(fields.map(({ target }, i) => ({ names: target.names, value: answers[i].value })));
    const sheet = new Worksheet(
      fields.map(({ target }) => target),
      { values, details: {} },
    );
    return evaluate(formula, sheet.lookup(), TOLERANCE);
  };
  const isEquation = "operator" in formula && formula.operator === "=";
  const before = fields.map(bestOf);
  const oddsOf = (answers: Answer[]) => {
    const outcome = holds(answers);
    if (outcome === null) return 1;
    if (!outcome) return ODDS.broken;
    return isEquation ? ODDS.equationHolds : ODDS.orderHolds;
  };
  if (fields.length <= MOST_TOGETHER) reweigh(fields, oddsOf);
  return () => {
    const outcome = holds(fields.map(bestOf));
    for (const [i, field] of fields.entries()) {
      if (outcome === 0) field.flags.push(`The values read do not keep ${rule}.`);
      else if (outcome && (isEquation || bestOf(field) !== before[i])) field.notes.push(`It fits ${rule}.`);
    }
  };
}

function sameWords([a, b]: Answer[]): boolean {
  const [first, second] = [a.evidence, b.evidence];
  if (!first.box || !second.box || first.page !== second.page) return false;
  return overlapX(first.box, second.box) > 0 && overlapY(first.box, second.box) > 0 && shareWords(a.value, b.value);
}

function keepApart(all: Open[], sharing: [string, string][]): void {
  const singles = all.filter(({ target, options }) => target.field.kind !== "list" && options.length > 0);
  for (const [i, a] of singles.entries()) {
    for (const b of singles.slice(i + 1)) {
      if (!sameWords([bestOf(a), bestOf(b)])) continue;
      if (sharing.some((pair) => pair.includes(a.target.path) && pair.includes(b.target.path))) continue;
      reweigh([a, b], (answers) => (sameWords(answers) ? ODDS.broken : 1));
    }
  }
}

function close(field: Open): Found {
  const { target, found, options, notes, flags } = field;
  if (options.length === 0) return found;
  const { value, evidence, chance } = bestOf(field);
  if (target.field.kind === "list") return { ...found, details: { ...found.details, "": withFlags(evidence, flags) } };
  // Agreeing with other fields makes a value likelier, but cannot make its label free of slips, or lift a flag.
  const confidence = Math.min(chance, evidence.flags ? FLAGGED_CONFIDENCE : Math.max(evidence.confidence, 0.99));
  return { ...found, value, details: { "": withFlags({ ...withReason(evidence, ...notes), confidence }, flags) } };
}

/** Chooses among each field's best few answers so that together they keep the relations, and updates their confidence. */
export function chooseTogether(job: {
  targets: Target[];
  found: Found[];
  rules: string[];
  sharing: Relations["sharing"];
}): Found[] {
  const all = job.targets.map((target, index) => open(target, job.found[index]));
  if (job.sharing) keepApart(all, job.sharing);
  for (const check of job.rules.map((rule) => applyRule(rule, all))) check?.();
  return all.map(close);
}
