import type { Brief } from "@/lib/optimizer/brief";
import { shortened } from "@/lib/optimizer/shortened";
import type { ToolCall, ToolMessage } from "@/lib/providers/model";
import type { Tool } from "@/lib/providers/tool-loop";
import { readDocumentTool, viewPage } from "./documents";
import { patchConfigTool, revert } from "./editing";
import { failures } from "./failures";
import { findSkills, readSkill, readSource } from "./knowledge";
import { compare, evaluate, runSearch, tryDraft } from "./measuring";
import { overview } from "./overview";
import { askExpert, finish, proposeScoring, writeLog } from "./recording";
import { findRules, runnersUp, searchDocuments } from "./studying";
import type { BenchTool, Workbench } from "./workbench";

/** The one set of tools, for the built-in agent and for outside ones. */
export const toolsAllowed = ({ skills, source }: Pick<Brief["agent"], "skills" | "source">): BenchTool[] => [
  ...[overview, failures, runnersUp, searchDocuments, findRules, readDocumentTool, viewPage],
  ...[patchConfigTool, tryDraft, evaluate, compare, revert, runSearch],
  ...(skills ? [findSkills, readSkill] : []),
  ...(source ? [readSource] : []),
  ...[writeLog, askExpert, proposeScoring, finish],
];

export const toolsFor = (bench: Workbench): Tool[] =>
  toolsAllowed(bench.tuning.setting.brief.agent).map((tool) => ({ ...tool, run: (input) => tool.run(input, bench) }));

/** Puts a call in the journal, for the people who follow the run. Its result stays out, as it may quote documents. */
export function recordStep(
  { journal }: Workbench,
  call: ToolCall,
  { failed, content: [first] }: ToolMessage,
): Promise<void> {
  const problem = failed && first?.type === "text" ? shortened(first.text.split("\n")[0], 400) : undefined;
  return journal.write({
    kind: "step",
    tool: shortened(call.name, 60),
    input: shortened(call.arguments, 600),
    problem,
  });
}

/** Why an agent's run must end now, if it must. */
export async function endReason({ tuning, journal }: Workbench): Promise<string | undefined> {
  const finished = (await journal.read("finish")).length > 0;
  return tuning.stopReason() ?? (finished ? "The agent has nothing left to try." : undefined);
}
