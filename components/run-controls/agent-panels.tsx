import type { RunView } from "@/lib/server/runs/get-run";
import { Activity } from "./activity";
import { Findings } from "./findings";
import { SpendCard } from "./spend-card";

/** Nothing, for a search that has called no model. */
export function AgentPanels({ run, mayTune }: { run: RunView; mayTune: boolean }) {
  const { agent, spend } = run;
  const spendCard = spend && <SpendCard spend={spend} limit={run.brief.spendLimit} />;
  if (!agent) return spendCard;
  return (
    <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
      <Activity run={run} agent={agent} mayTune={mayTune} />
      <div className="min-w-0 space-y-4">
        <Findings run={run} agent={agent} mayTune={mayTune} />
        {spendCard}
      </div>
    </div>
  );
}
