import { readingFor } from "@/lib/config/extract-settings";
import { askedIn, parseFormula } from "@/lib/config/formula";
import type { Target } from "@/lib/schema/targets";
import type { StageRequest } from "./environment";
import type { FromPages } from "./finish/finish";
import { helperOf } from "./rules/helpers";

/** Reads what the config's formulas ask of the document itself, through `printed` and `says`. */
export async function readForRules({ fitted, part, environment }: StageRequest, targets: Target[]): Promise<FromPages> {
  const { config, files } = fitted;
  const rules = config.finish?.fields ?? {};
  const phrases = Object.values(rules).flatMap(({ compute }) =>
    compute ? askedIn(parseFormula(compute), "says") : [],
  );
  const printed = await Promise.all(
    targets.map(async (target) => {
      const helper = helperOf(target, rules[target.path]);
      const learned = helper && files.get(config.learned.fields[helper.path]?.file);
      if (!learned) return [];
      const job = { part, read: readingFor(config, target.path), targets: [{ target: helper, learned }] };
      const [{ value, details }] = (await environment.compute.findTargets(job)).found;
      return [[target.path, { value, evidence: details[""] }] as const];
    }),
  );
  const says = phrases.length > 0 ? await environment.compute.phrasesSaid({ part, read: config.read, phrases }) : [];
  return { printed: Object.fromEntries(printed.flat()), says };
}
