import { sortBy, uniq } from "es-toolkit";
import { z } from "zod";
import type { Config } from "@/lib/config/config";
import { diffConfigs } from "@/lib/config/diff";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { writesRule } from "@/lib/optimizer/guardrails/edits";
import { heldBack, signOfOverfitting } from "@/lib/optimizer/guardrails/overfitting";
import { type FoldedDocument, measureOutOfFold } from "@/lib/optimizer/measure";
import { AGENT_KEY, type Iteration } from "@/lib/optimizer/run-log";
import { search } from "@/lib/optimizer/search/search";
import { belongsTo } from "@/lib/schema/targets";
import { failureLines, failuresIn } from "./failures";
import { remainingText } from "./overview";
import { changeLines, editLines, figuresOf, firstOf, section } from "./wording";
import {
  benchTool,
  documentNamed,
  draftOf,
  handleOf,
  handleSchema,
  iterationNumbered,
  iterationSchema,
  readable,
  requireRunning,
  targetNamed,
  type Workbench,
  wordsSchema,
} from "./workbench";

const FEW = { usual: 4, most: 8 };

/** Whether a scored field is one that the draft's edits name. All are, if they name none. */
function touchedBy({ tuning }: Workbench, draft: Config): (field: string) => boolean {
  const edits = diffConfigs(tuning.best.iteration.config, draft).filter(({ path }) => path[0] !== "learned");
  const named = edits.flatMap(({ path }) => (path[1] === "fields" ? path[2] : []));
  return (field) => named.length === 0 || named.some((target) => belongsTo(field, target));
}

/** The documents with most errors in the edited fields, and the one with fewest, to show what the edit breaks. */
function tellingDocuments(bench: Workbench, isTouched: (field: string) => boolean): FoldedDocument[] {
  const { tuning } = bench;
  const counted = tuning.best.measurement.results.map(({ cells }, index) => ({
    document: tuning.setting.documents[index],
    errors: cells.filter(({ field, outcome }) => outcome !== "right" && isTouched(field)).length,
  }));
  const ranked = readable(
    bench,
    sortBy(counted, [({ errors }) => -errors]).map(({ document }) => document),
  );
  return uniq([...ranked.slice(0, FEW.usual - 1), ...ranked.slice(-1)]);
}

export const tryDraft = benchTool({
  name: "try_draft",
  description:
    "Runs the draft on a few documents and shows what changes. It uses no iteration and decides nothing, and its answers are reused by evaluate. Use it before evaluating an edit that calls a model.",
  input: z.strictObject({
    documents: z
      .array(handleSchema)
      .max(FEW.most)
      .optional()
      .describe("Unless given: three with errors in the edited fields, and one without."),
  }),
  async run({ documents: handles }, bench) {
    requireRunning(bench);
    const { setting, best } = bench.tuning;
    const config = await draftOf(bench);
    const refusal = bench.tuning.refusal(config);
    if (refusal) throw new DocTuneError("forbidden", refusal);
    const isTouched = touchedBy(bench, config);
    const only = handles?.length
      ? uniq(handles.map((handle) => documentNamed(bench, handle)))
      : tellingDocuments(bench, isTouched);
    setting.log?.report(`Trying the draft on ${formatCount(only.length, "document")}`);
    const after = await measureOutOfFold({ ...setting, config, only });
    const left = failuresIn(after.results).filter(({ cell }) => isTouched(cell.field));
    return [
      `The draft on ${only.map(handleOf).join(", ")}: ${figuresOf(after)}.`,
      ...changeLines(bench, best.measurement, after),
      ...(left.length > 0 ? ["\n# Still wrong in the edited fields", ...failureLines(bench, left, "field", 12)] : []),
      `\n${await remainingText(bench)}`,
    ].join("\n");
  },
});

async function outcomeLines(bench: Workbench, iteration: Iteration): Promise<string[]> {
  const { tuning } = bench;
  const after = await tuning.measurementOf(iteration);
  const heading = `Iteration ${iteration.number}, ${iteration.title}: ${iteration.kept ? "KEPT" : "DISCARDED"}. ${iteration.verdict}`;
  if (iteration.parent === null) return [heading, figuresOf(after)];
  return [
    heading,
    figuresOf(after),
    ...changeLines(bench, await tuning.measurementOf(tuning.iterations[iteration.parent]), after),
  ];
}

async function standing(bench: Workbench): Promise<string> {
  const { tuning } = bench;
  const stop = tuning.stopReason();
  return `\nThe best config, and the draft, is now iteration ${tuning.best.iteration.number}. ${stop ? `The run ends here. ${stop}` : await remainingText(bench)}`;
}

export const evaluate = benchTool({
  name: "evaluate",
  description:
    "Measures the draft against the best config and logs it as one iteration. It is kept if it is better beyond chance and within the guardrails; otherwise the draft goes back to the best config.",
  input: z.strictObject({
    title: wordsSchema(120).describe("The edit in a few plain words, for the people who follow the run."),
    hypothesis: wordsSchema(1500).describe("What you saw, what you take to be its cause, and what should improve."),
  }),
  async run({ title, hypothesis }, bench) {
    const { tuning } = bench;
    const config = await draftOf(bench);
    const [last, earlier] = [tuning.iterations.at(-1), tuning.iterationWith(config)];
    // The same call again, as after a crash between the measuring and the answer.
    if (earlier && last?.title === title && last.hypothesis === hypothesis) {
      return [...(await outcomeLines(bench, last)), await standing(bench)].join("\n");
    }
    requireRunning(bench);
    if (earlier && earlier.parent === tuning.best.iteration.number) {
      throw new DocTuneError(
        "conflict",
        `Iteration ${earlier.number} measured this very config. ${earlier.verdict} Change the draft, or revert.`,
      );
    }
    if (editLines(tuning.best.iteration.config, config).length === 0) {
      throw new DocTuneError("conflict", "The draft has no edits. Call patch_config first.");
    }
    const unread = writesRule(tuning.best.iteration.config, config) ? heldBack(tuning.setting.documents) : undefined;
    const { iteration } = await tuning.attempt({
      key: AGENT_KEY + tuning.iterations.length,
      title,
      hypothesis,
      config,
      objection: (before, after) => signOfOverfitting({ before, after, unread }),
    });
    return [...(await outcomeLines(bench, iteration)), await standing(bench)].join("\n");
  },
});

export const compare = benchTool({
  name: "compare",
  description:
    "Two iterations side by side: how their configs differ, and which cells one has right and the other wrong.",
  input: z.strictObject({
    before: iterationSchema,
    after: iterationSchema.optional().describe("The best unless given."),
  }),
  async run(numbers, bench) {
    const [first, second] = [numbers.before, numbers.after].map((number) => iterationNumbered(bench, number));
    const [before, after] = [await bench.tuning.measurementOf(first), await bench.tuning.measurementOf(second)];
    return [
      `Iteration ${first.number}: ${figuresOf(before)}.`,
      `Iteration ${second.number}: ${figuresOf(after)}.`,
      ...changeLines(bench, before, after),
      ...section("Settings", firstOf(editLines(first.config, second.config), 40)),
    ].join("\n");
  },
});

export const runSearch = benchTool({
  name: "run_search",
  description:
    "Lets the built-in search try its own hypotheses on the best config. Each uses an iteration, and none that it has tried is tried again. Draft edits are dropped.",
  input: z.strictObject({
    fields: z
      .array(z.string())
      .optional()
      .describe("Only these fields and lists. Without them, reading and every stage too."),
    iterations: z.int().min(1).max(25).default(5),
  }),
  async run({ fields, iterations }, bench) {
    requireRunning(bench);
    const { tuning, journal } = bench;
    const targets = fields?.map((field) => targetNamed(bench, field).path);
    const from = tuning.iterations.length;
    const skip = (await journal.read("opening")).flatMap(({ tried }) => tried.map(({ key }) => key));
    const end = await search(tuning, { fields: targets?.length ? targets : undefined, iterations, skip });
    const lines = tuning.iterations
      .slice(from)
      .map(({ number, title, kept, verdict }) => `${number}. ${title}: ${kept ? "kept" : "discarded"}. ${verdict}`);
    return [...lines, end, figuresOf(tuning.best.measurement), await standing(bench)].join("\n");
  },
});
