import { sumBy } from "es-toolkit";
import { isPaid } from "@/lib/config/models-named";
import { spendingStages } from "@/lib/optimizer/spending";
import { newEnvironment } from "@/lib/server/environment";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { spendOf } from "@/lib/server/model-endpoints/spend";
import { pipelineOf } from "@/lib/server/store/configs";
import type { Loaded } from "@/lib/server/store/intact";
import { storedFieldAnswers } from "@/lib/server/store/run-journal";
import type { StoredRun } from "@/lib/server/store/runs";

const OPTIMIZING = ["agent", "tuning"];

export const accountOf = (runId: string): string => `run:${runId}`;

/** What the optimizer has used of its limit, in US dollars. */
async function usedBy(runId: string): Promise<number> {
  const spend = await spendOf(accountOf(runId));
  return sumBy(OPTIMIZING, (purpose) => (spend[purpose]?.dollars ?? 0) + (spend[purpose]?.assumed ?? 0));
}

/** An environment for each thing that a run pays for. Together they cannot pass its limit. */
export async function allowancesOf(run: StoredRun, options: { loaded: Loaded; hasTest: boolean; signal: AbortSignal }) {
  const { id, projectId, brief, startConfig, experiment } = run;
  const mayPay = brief.models.length > 0 || (startConfig !== null && isPaid(pipelineOf(startConfig)));
  const limits = spendingStages(brief, { isPaid: mayPay, hasTest: options.hasTest });
  // Runs that are launched together are repeats, and would not differ if they shared answers.
  const shared = {
    projectId,
    account: accountOf(id),
    cacheScope: experiment === null ? undefined : id,
    signal: options.signal,
    limit: brief.spendLimit,
  };
  const upTo = (stage: number, later: string) => ({
    ...shared,
    pool: OPTIMIZING,
    heldBack: { dollars: brief.spendLimit - stage, for: later },
  });
  const whileTuning = upTo(
    limits.tuning,
    `running the winner in full${options.hasTest ? " and for test scoring" : ""}`,
  );
  const [agent, tuning, closing, test] = await Promise.all([
    environmentFor({ ...whileTuning, purpose: "agent" }),
    environmentFor({ ...whileTuning, purpose: "tuning" }),
    environmentFor({ ...upTo(limits.closing, "test scoring"), purpose: "tuning" }),
    environmentFor({ ...shared, purpose: "test" }),
  ]);
  const { compute } = newEnvironment(options.signal);
  return {
    agent,
    tuning: {
      ...tuning,
      compute,
      fieldAnswers: brief.measureAll ? undefined : await storedFieldAnswers(id, options.loaded),
    },
    closing: { ...closing, compute },
    test,
    spend: async () => ({ used: await usedBy(id), limit: limits.tuning }),
  };
}
