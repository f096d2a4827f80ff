import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { loadSampleProject } from "@/lib/server/imports/load-sample-project";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { startRun } from "@/lib/server/runs/start-run";

/** Names the sample project, from when it is wholly loaded until its run starts. */
const waitingSample = () => homePath("sample-project-id");

/** For an installation that has no admin yet. */
export async function prepareSample(): Promise<void> {
  if (existsSync(waitingSample())) return;
  // What an interrupted start left half loaded.
  await db().project.deleteMany({ where: { synthetic: true, runs: { none: {} } } });
  await writeFile(waitingSample(), (await loadSampleProject(systemActor, {})).id);
}

/** The sample's run waits for the first admin, so that they see its curve climb. Returns the run's page. */
export async function startSampleRun(admin: Actor): Promise<string | undefined> {
  if (!existsSync(waitingSample())) return undefined;
  const projectId = await readFile(waitingSample(), "utf8");
  await rm(waitingSample());
  const run = await startRun(admin, { projectId });
  return `/projects/${projectId}/runs/${run.id}`;
}
