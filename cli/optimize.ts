import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Command, Option } from "commander";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { parseYaml } from "@/lib/config/parse-yaml";
import { DocTuneError, messageOf } from "@/lib/errors";
import { formatCount, formatPercent } from "@/lib/format";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { exportConfig } from "@/lib/server/configs/export-config";
import { withDatabase } from "@/lib/server/database/open";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { raiseMonthlyCap } from "@/lib/server/model-endpoints/project-access";
import { parseInput } from "@/lib/server/parse-input";
import { systemActor } from "@/lib/server/permissions";
import { deleteProject } from "@/lib/server/projects/delete-project";
import { cancelRun } from "@/lib/server/runs/cancel-run";
import { executeRun, runProcessor } from "@/lib/server/runs/execute-run";
import { getRepeats } from "@/lib/server/runs/get-repeats";
import { getRun, type RunView } from "@/lib/server/runs/get-run";
import { getRunReport } from "@/lib/server/runs/get-run-report";
import type { RunIds } from "@/lib/server/runs/outside-session";
import { recordRuns, repeated, repeatsSchema } from "@/lib/server/runs/start-run";
import { watchRun } from "@/lib/server/runs/watch-run";
import { textOf } from "@/lib/values/parse-json";
import { asJson } from "./each-document";
import { dollars, wholeNumber } from "./options";

type Options = {
  out: string;
  name?: string;
  repeats?: number;
  model?: string;
  allowModel?: string[];
  brief?: string;
  searchFirst: boolean;
};

const USUAL = briefSchema.parse({});

async function readBriefFile(file: string): Promise<Record<string, unknown>> {
  const bytes = await readFile(file).catch((cause) => {
    throw new DocTuneError("not-found", `Cannot read ${file}.`, { cause });
  });
  return parseInput(z.record(z.string(), z.unknown()), parseYaml(textOf(bytes, file)) || {});
}

/** Options that are given win over the brief's file. */
async function briefOf({
  model,
  allowModel,
  brief: file,
  searchFirst,
  ...options
}: Omit<Options, "out" | "name" | "repeats">): Promise<Brief> {
  const brief = parseInput(briefSchema, { ...(file ? await readBriefFile(file) : {}), ...options });
  if (brief.optimizer === "outside")
    throw new DocTuneError("invalid", "An outside agent starts its run through doctune mcp.");
  const agent = {
    ...brief.agent,
    model: model ?? brief.agent.model,
    searchFirst: searchFirst && brief.agent.searchFirst,
  };
  return { ...brief, agent, models: allowModel ?? brief.models };
}

/** A folder that gives no run leaves no project behind. */
async function prepare(folder: string, name: string | undefined, briefs: Brief[]): Promise<RunIds[]> {
  console.error(`Importing ${folder}`);
  const { projectId, added, files, notes } = await projectFromFolder(systemActor, folder, {
    name,
    seed: briefs[0].seed,
  });
  for (const file of files) if (file.message) console.error(`${file.name}: ${file.message}`);
  for (const note of notes) console.error(note);
  console.error(`Imported ${formatCount(added, "document")}`);
  try {
    await raiseMonthlyCap(
      projectId,
      sumBy(briefs, ({ spendLimit }) => spendLimit),
    );
    return (await recordRuns({ projectId, briefs, userId: null })).map(({ id }) => ({ projectId, runId: id }));
  } catch (error) {
    await deleteProject(systemActor, { projectId });
    throw error;
  }
}

const isAtRest = ({ endedAt, status }: RunView) => endedAt !== null || status === "paused";

async function printProgress(ids: RunIds): Promise<void> {
  let [printed, stage] = [0, ""];
  for await (const run of watchRun(systemActor, await getRun(systemActor, ids))) {
    for (const { number, title, kept, eval: tuning } of run.iterations.slice(printed)) {
      const figures = `${String(number).padStart(3)}  ${formatPercent(tuning.accuracy).padStart(6)}`;
      console.error(`${figures}  ${kept ? "kept     " : "discarded"}  ${title}`);
    }
    printed = run.iterations.length;
    const slowStage = /^(Reading|Searching first|Running the winner|Cross-validating)[^:]*/.exec(run.message)?.[0];
    if (slowStage && slowStage !== stage) console.error(slowStage);
    stage = slowStage ?? stage;
    if (isAtRest(run)) return;
  }
}

/** The run is executed here. Should a server's worker get to it first, this waits, ready to take over. */
async function carryOut(ids: RunIds): Promise<void> {
  const execute = () => executeRun(ids.runId).catch((error) => runProcessor.giveUp(ids, error));
  await execute();
  while (!isAtRest(await getRun(systemActor, ids))) {
    await setTimeout(500);
    await execute();
  }
}

async function writeResult(ids: RunIds, out: string): Promise<void> {
  const report = await getRunReport(systemActor, ids);
  const { files } = await exportConfig(systemActor, { ...ids, configId: report.configId });
  for (const file of [
    ...files,
    { path: "report.md", bytes: report.markdown },
    { path: "report.json", bytes: asJson(report.data) },
  ]) {
    await mkdir(path.dirname(path.join(out, file.path)), { recursive: true });
    await writeFile(path.join(out, file.path), file.bytes);
  }
  if (report.data.status === "failed" || report.data.status === "paused") {
    throw new DocTuneError("unavailable", `${report.data.stopReason} The best config until then is in ${out}.`);
  }
  console.log([...report.lines, `Wrote ${path.join(out, "config.yaml")} and its report.`].join("\n"));
}

async function optimize(folder: string, { out, name, repeats, ...asked }: Options): Promise<void> {
  const briefs = repeated(await briefOf(asked), parseInput(repeatsSchema, repeats));
  await mkdir(out, { recursive: true }).catch((cause) => {
    throw new DocTuneError("invalid", `Cannot write to ${out}: ${messageOf(cause)}`, { cause });
  });
  await withDatabase(async () => {
    const runs = await prepare(folder, name, briefs);
    process.once("SIGINT", () => {
      console.error("Stopping, with the best config so far. Press Ctrl-C again to leave now.");
      process.exitCode = 130;
      for (const ids of runs) void cancelRun(systemActor, ids);
    });
    for (const [index, ids] of runs.entries()) {
      if (runs.length > 1) console.error(`Run ${index + 1} of ${runs.length}`);
      await Promise.all([carryOut(ids), printProgress(ids)]);
    }
    const { leaderId } = await getRepeats(systemActor, runs[0]);
    await writeResult({ ...runs[0], runId: leaderId }, out);
  });
}

export function define(command: Command): void {
  const optimizer = new Option("--optimizer <name>", "who proposes the changes (default: search)");
  command
    .argument("<folder>", "schema.json, eval/ and perhaps test/, with each document's label as JSON beside it")
    .requiredOption("--out <dir>", "where config.yaml, what was learned and the report go")
    .addOption(optimizer.choices(["search", "agent"]))
    .addOption(
      new Option("--aim <name>", "values that are right, or that need no review (default: accuracy)").choices(
        briefSchema.shape.aim.unwrap().options,
      ),
    )
    .option("--iterations <n>", `how many changes to try at most (default: ${USUAL.iterations})`, wholeNumber)
    .option("--minutes <n>", `stop after this much optimizing (default: ${USUAL.minutes})`, Number)
    .option(
      "--target <share>",
      `stop once the tuning set reaches this much of the aim, from 0 to 1 (default: ${USUAL.target})`,
      Number,
    )
    .option(
      "--seed <n>",
      `of the folds, and of the split where the folder gives none (default: ${USUAL.seed})`,
      wholeNumber,
    )
    .option("--model <name>", "that drives the agent (default: the most capable one that is set up)")
    .option("--no-search-first", "start the agent from the schema's names, not from the search's best")
    .option("--allow-model <names...>", "that the pipeline may call (default: none)")
    .option(
      "--spend-limit <dollars>",
      `for each run: agent, tuning and test scoring together (default: ${USUAL.spendLimit})`,
      dollars,
    )
    .option("--cost-per-page <dollars>", "the most that the winning config may cost", dollars)
    .option("--brief <file>", "YAML with any part of the brief, such as floors, notes and principles")
    .option("--repeats <n>", "run so many times and keep the best on the tuning set (default: 1)", wholeNumber)
    .option("--name <name>", "of the project in the web app (default: the folder's name)")
    .action(optimize);
}
