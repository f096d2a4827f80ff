import { type Command, Option } from "commander";
import { askDocument, MOST_STEPS, QUERY_SPEND_LIMIT } from "@/lib/assistant/ask-document";
import { passingMemory } from "@/lib/assistant/memory";
import { SKILL_NAMES, type SkillName } from "@/lib/assistant/task";
import { DocTuneError } from "@/lib/errors";
import { memoryBudget } from "@/lib/providers/budget";
import { modelsFromEnvironment } from "@/lib/providers/from-environment";
import { compute } from "@/lib/server/compute";
import { documentSkillsFolder } from "@/lib/server/home";
import { documentFile } from "./each-document";
import { dollars, wholeNumber } from "./options";

type Options = { json?: boolean; skill?: SkillName; model?: string; steps: number; spend: number };

async function ask(path: string, query: string, { json, model, spend, ...options }: Options): Promise<void> {
  if (!query.trim()) throw new DocTuneError("invalid", "The question is empty.");
  const file = await documentFile(path);
  const models = await modelsFromEnvironment({ budget: memoryBudget(spend) });
  const reply = await askDocument({
    ...options,
    file,
    query,
    pages: (await compute().inspect(file)).pages,
    compute: compute(),
    memory: passingMemory(),
    skillsFolder: documentSkillsFolder(),
    model: model || models.list.length > 0 ? models.get(model) : undefined,
    embedder: models.embedder,
    onStep: (step) => step.result === undefined && console.error(step.title),
  });
  if (reply.kind === "unfinished") throw new DocTuneError("unavailable", reply.text);
  for (const { text } of reply.badges) console.error(text);
  const cited = reply.kind === "transcript" ? [] : reply.citations.map(({ page, text }) => `Page ${page}: ${text}`);
  console.log(json ? JSON.stringify(reply) : [reply.text, ...cited].join("\n\n"));
}

export function define(command: Command): void {
  command
    .argument("<file>", "the document")
    .argument("<question>", "a question, fields to copy out, or what to transcribe")
    .option("--json", "print the answer with its citations' boxes as JSON")
    .addOption(new Option("--skill <name>", "chosen from the question unless given").choices(SKILL_NAMES))
    .option("--model <name>", "in place of the most capable one that is set up")
    .option("--steps <n>", "the most turns that the planner may take", wholeNumber, MOST_STEPS)
    .option("--spend <dollars>", "the most that it may spend", dollars, QUERY_SPEND_LIMIT)
    .action(ask);
}
