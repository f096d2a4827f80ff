import { groupBy, maxBy, mean, sortBy, sumBy } from "es-toolkit";
import { hashValue } from "@/lib/hash";
import { knowledgeOf } from "@/lib/optimizer/conditions";
import { standingUnder } from "@/lib/optimizer/guardrails/ceilings";
import type { RunListing } from "@/lib/server/runs/list-runs";

/** With the sample's standard deviation, which one value does not have. */
function spreadOf(values: number[]) {
  if (values.length === 0) return null;
  const middle = mean(values);
  const deviation =
    values.length > 1 ? Math.sqrt(sumBy(values, (value) => (value - middle) ** 2) / (values.length - 1)) : null;
  return { mean: middle, deviation };
}

/** Repeats of one brief. Only finished runs count, and the best of them is chosen on the tuning set alone. */
function conditionOf(runs: RunListing[]) {
  const { optimizer, agent } = runs[0].brief;
  const finished = runs.flatMap(({ best, ...run }) =>
    run.status === "finished" && best ? [{ ...run, best, peak: best.test ?? best.nested }] : [],
  );
  const leader = maxBy(finished, ({ brief, best }) => standingUnder(brief, best.tuning));
  return {
    id: runs[0].id,
    optimizer: optimizer === "agent" ? (agent.model ?? optimizer) : optimizer,
    knowledge: optimizer === "search" ? null : knowledgeOf(agent),
    runs: runs.length,
    finished: finished.length,
    leader: leader
      ? {
          id: leader.id,
          number: leader.number,
          auc: leader.auc,
          peak: leader.peak,
          costPerPage: leader.best.costPerPage,
        }
      : null,
    spread: spreadOf(finished.flatMap(({ peak }) => peak ?? [])),
  };
}
export type Condition = ReturnType<typeof conditionOf>;

const conditionKey = ({ brief, snapshot, startConfigId }: RunListing) =>
  hashValue([{ ...brief, seed: 0 }, snapshot, startConfigId]);

/** Runs that belong together, newest first: each experiment, and the same brief run again on the same snapshot. */
export function acrossRuns(runs: RunListing[]) {
  return Object.values(
    groupBy(runs, (run) => (run.experiment === null ? `same ${conditionKey(run)}` : `experiment ${run.experiment}`)),
  )
    .filter((group) => group.length > 1)
    .map((group) => ({
      experiment: group[0].experiment,
      snapshot: group[0].snapshot,
      numbers: group.map(({ number }) => number).reverse(),
      conditions: sortBy(Object.values(groupBy(group, conditionKey)).map(conditionOf), [
        ({ leader }) => -(leader?.auc ?? leader?.peak ?? -1),
      ]),
    }));
}
export type RunGroup = ReturnType<typeof acrossRuns>[number];
