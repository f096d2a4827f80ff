import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Command, Option } from "commander";
import { DocTuneError, messageOf } from "@/lib/errors";
import { formatCount, formatPercent } from "@/lib/format";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { exportConfig } from "@/lib/server/configs/export-config";
import { withDatabase } from "@/lib/server/database/open";
import { importFolder } from "@/lib/server/imports/import-folder";
import { parseInput } from "@/lib/server/operation";
import { systemActor } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { deleteProject } from "@/lib/server/projects/delete-project";
import { cancelRun } from "@/lib/server/runs/cancel-run";
import { executeRun, runProcessor } from "@/lib/server/runs/execute-run";
import { getRun } from "@/lib/server/runs/get-run";
import { getRunReport } from "@/lib/server/runs/get-run-report";
import { createRun } from "@/lib/server/runs/start-run";
import { watchRun } from "@/lib/server/runs/watch-run";
import { wholeNumber } from "./options";

type Ids = { projectId: string; runId: string };

/** A folder that gives no run leaves no project behind. */
async function prepare(folder: string, name: string, brief: Brief): Promise<Ids> {
  const { id: projectId } = await createProject(systemActor, { name });
  try {
    console.error(`Importing ${folder}`);
    const { added, files, notes } = await importFolder(folder, { projectId, seed: brief.seed });
    for (const file of files) if (file.message) console.error(`${file.name}: ${file.message}`);
    for (const note of notes) console.error(note);
    console.error(`Imported ${formatCount(added, "document")}`);
    return { projectId, runId: (await createRun(systemActor, { projectId, brief })).id };
  } catch (error) {
    await deleteProject(systemActor, { projectId });
    throw error;
  }
}

async function printProgress(ids: Ids): Promise<void> {
  let [printed, stage] = [0, ""];
  for await (const run of watchRun(systemActor, await getRun(systemActor, ids))) {
    for (const { number, title, kept, eval: tuning } of run.iterations.slice(printed)) {
      const figures = `${String(number).padStart(3)}  ${formatPercent(tuning.accuracy).padStart(6)}`;
      console.error(`${figures}  ${kept ? "kept     " : "discarded"}  ${title}`);
    }
    printed = run.iterations.length;
    const slowStage = /^(Reading|Cross-validating)[^:]*/.exec(run.message)?.[0];
    if (slowStage && slowStage !== stage) console.error(slowStage);
    stage = slowStage ?? stage;
  }
}

/** The run is executed here. Should a server's worker get to it first, this waits, ready to take over. */
async function carryOut(ids: Ids): Promise<void> {
  const execute = () => executeRun(ids.runId).catch((error) => runProcessor.giveUp(ids, error));
  for (await execute(); !(await getRun(systemActor, ids)).endedAt; await execute()) await setTimeout(500);
}

async function writeResult(ids: Ids, out: string): Promise<void> {
  const report = await getRunReport(systemActor, ids);
  const { files } = await exportConfig(systemActor, { ...ids, configId: report.configId });
  for (const file of [
    ...files,
    { path: "report.md", bytes: report.markdown },
    { path: "report.json", bytes: `${JSON.stringify(report.data, null, 2)}\n` },
  ]) {
    await mkdir(path.dirname(path.join(out, file.path)), { recursive: true });
    await writeFile(path.join(out, file.path), file.bytes);
  }
  if (report.data.status === "failed") {
    throw new DocTuneError("unavailable", `${report.data.stopReason} The best config until then is in ${out}.`);
  }
  console.log([...report.lines, `Wrote ${path.join(out, "config.yaml")} and its report.`].join("\n"));
}

async function optimize(folder: string, { out, name, ...asked }: { out: string; name?: string }): Promise<void> {
  const brief = parseInput(briefSchema, asked);
  await mkdir(out, { recursive: true }).catch((cause) => {
    throw new DocTuneError("invalid", `Cannot write to ${out}: ${messageOf(cause)}`, { cause });
  });
  await withDatabase(async () => {
    const ids = await prepare(folder, name ?? path.basename(path.resolve(folder)).slice(0, 120), brief);
    process.once("SIGINT", () => {
      console.error("Stopping after this iteration, with the best config so far. Press Ctrl-C again to leave now.");
      process.exitCode = 130;
      void cancelRun(systemActor, ids);
    });
    await Promise.all([carryOut(ids), printProgress(ids)]);
    await writeResult(ids, out);
  });
}

export function define(command: Command): void {
  const optimizer = new Option("--optimizer <name>", "who proposes the changes (default: search)");
  command
    .argument("<folder>", "schema.json, eval/ and perhaps test/, with each document's label as JSON beside it")
    .requiredOption("--out <dir>", "where config.yaml, what was learned and the report go")
    .addOption(optimizer.choices(briefSchema.shape.optimizer.unwrap().options))
    .option("--iterations <n>", "how many changes to try at most (default: 50)", wholeNumber)
    .option("--minutes <n>", "stop after this much optimizing (default: 480)", Number)
    .option("--target <share>", "stop at this accuracy on the tuning set, from 0 to 1 (default: 1)", Number)
    .option("--seed <n>", "of the folds, and of the split where the folder gives none (default: 1)", wholeNumber)
    .option("--name <name>", "of the project in the web app (default: the folder's name)")
    .action(optimize);
}
