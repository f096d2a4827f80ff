import { z } from "zod";
import { type Config, withoutLearned } from "@/lib/config/config";
import { DocTuneError } from "@/lib/errors";
import { heldBack } from "@/lib/optimizer/guardrails/overfitting";
import type { Journal } from "@/lib/optimizer/journal";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import type { Iteration } from "@/lib/optimizer/run-log";
import type { Skill } from "@/lib/optimizer/skills/skill";
import type { Tuning } from "@/lib/optimizer/tuning";
import type { ModelFacts } from "@/lib/providers/model";
import type { Tool } from "@/lib/providers/tool-loop";
import { belongsTo, type Target, targetsOf } from "@/lib/schema/targets";

/** What an agent is handed beside the run's state. */
export type AgentResources = {
  journal: Journal;
  skills: Skill[];
  /** What experts have answered about eval documents before this run. */
  domainNotes: string[];
  models: ModelFacts[];
  /** The folder that holds `lib/`. */
  sourceRoot: string;
  /** The agent's and tuning's spend in US dollars, and what they may spend. Test scoring is no part of either. */
  spend(): Promise<{ used: number; limit: number }>;
};

/** All that the tools can reach. */
export type Workbench = AgentResources & { tuning: Tuning };

/** A tool that is handed its run when it is called, so that it can be listed before any run is open. */
export type BenchTool<Input extends z.ZodType = z.ZodType> = Omit<Tool<Input>, "run"> & {
  run(input: z.output<Input>, bench: Workbench): ReturnType<Tool["run"]>;
};

export const benchTool = <Input extends z.ZodType>(tool: BenchTool<Input>): BenchTool => tool;

const HANDLE_LENGTH = 8;

/** What the tools call a document. It follows from the content, so it gives away no file name. */
export const handleOf = ({ file }: FoldedDocument): string => file.hash.slice(0, HANDLE_LENGTH);

export const handleSchema = z.string().describe("A tuning document, by the id that overview and failures give it.");
export const iterationSchema = z.int().min(0);

/** Words that will be stored, so without the one character that Postgres cannot hold. */
export const wordsSchema = (most: number) =>
  z
    .string()
    .overwrite((text) => text.replaceAll("\0", ""))
    .trim()
    .min(1)
    .max(most);

/** Those of some documents, or of their results, whose text, labels and values a tool may show. */
export function readable<Item extends { id: string }>({ tuning }: Workbench, items: Item[]): Item[] {
  const held = heldBack(tuning.setting.documents);
  return items.filter(({ id }) => !held.has(id));
}

export const readableDocuments = (bench: Workbench): FoldedDocument[] =>
  readable(bench, bench.tuning.setting.documents);

/** The value or list that a path names, or that a column belongs to. */
export function targetNamed({ tuning }: Workbench, field: string): Target {
  const targets = targetsOf(tuning.setting.schema);
  const target = targets.find(({ path }) => belongsTo(field, path));
  if (target) return target;
  const paths = targets.map(({ path }) => path).join(", ");
  throw new DocTuneError("not-found", `There is no field ${field}. They are: ${paths}.`);
}

export function documentNamed(bench: Workbench, handle: string): FoldedDocument {
  const documents = readableDocuments(bench);
  const document = documents.find((each) => handleOf(each) === handle.trim().slice(0, HANDLE_LENGTH));
  if (document) return document;
  const some = documents.slice(0, 50).map(handleOf).join(", ");
  throw new DocTuneError("not-found", `No tuning document that you may read has that id. They are: ${some}.`);
}

/** The best iteration unless a number is given. */
export function iterationNumbered({ tuning }: Workbench, number?: number): Iteration {
  const iteration = number === undefined ? tuning.best.iteration : tuning.iterations[number];
  if (iteration) return iteration;
  throw new DocTuneError(
    "not-found",
    `There is no iteration ${number}. They run from 0 to ${tuning.iterations.length - 1}.`,
  );
}

/** The best config with the edits that have not been measured yet. */
export async function draftOf({ tuning, journal }: Workbench): Promise<Config> {
  const draft = (await journal.read("draft")).at(-1);
  return draft?.iterations === tuning.iterations.length ? draft.config : withoutLearned(tuning.best.iteration.config);
}

export const saveDraft = ({ tuning, journal }: Workbench, config: Config): Promise<void> =>
  journal.write({ kind: "draft", config: withoutLearned(config), iterations: tuning.iterations.length });

/** Called before anything is measured, so that no order of calls gets past a limit. */
export function requireRunning({ tuning }: Workbench): void {
  const reason = tuning.stopReason();
  if (reason) throw new DocTuneError("conflict", `Nothing more can be measured. ${reason}`);
}
