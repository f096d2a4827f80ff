import type { Brief } from "@/lib/optimizer/brief";
import { spendOf } from "@/lib/server/model-endpoints/spend";
import { questionsOf, readEntries } from "@/lib/server/store/run-journal";
import { accountOf } from "./allowances";

const RECENT_ENTRIES = 120;

/** What a run has spent, by purpose. Null for one that has called no model. */
export async function spendView(runId: string) {
  const spend = await spendOf(accountOf(runId));
  const { agent = null, tuning = null, test = null } = spend;
  return agent || tuning || test ? { agent, tuning, test } : null;
}

/** What an agent has been doing, and what it has for people. Null for a run of the search. */
export async function agentView(runId: string, brief: Brief) {
  if (brief.optimizer === "search") return null;
  const [activity, notes, verdicts, proposals, decisions, questions, tries] = await Promise.all([
    readEntries(runId, ["step", "thought", "message", "notice"], RECENT_ENTRIES),
    readEntries(runId, ["note"]),
    readEntries(runId, ["warning", "finish"]),
    readEntries(runId, ["proposal"]),
    readEntries(runId, ["decision"]),
    questionsOf(runId),
    readEntries(runId, ["openingTry"]),
  ]);
  return {
    activity,
    notes,
    questions,
    openingTries: tries.slice(tries.findLastIndex(({ number }) => number === 0)),
    warning: verdicts.find(({ kind }) => kind === "warning")?.text ?? null,
    summary: verdicts.find(({ kind }) => kind === "finish")?.text ?? null,
    proposals: proposals.map((proposal) => ({
      ...proposal,
      decision: decisions.find(({ field }) => field === proposal.field) ?? null,
    })),
  };
}
