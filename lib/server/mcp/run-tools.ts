import { stat } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { defineTool, type Tool } from "@/lib/providers/tool-loop";
import { db } from "@/lib/server/db";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { raiseMonthlyCap } from "@/lib/server/model-endpoints/project-access";
import { type Actor, authorize } from "@/lib/server/permissions";
import { listProjects } from "@/lib/server/projects/list-projects";
import type { RunIds } from "@/lib/server/runs/outside-session";
import { createRun } from "@/lib/server/runs/start-run";

/** What the person who set up the server allows the runs that its agent starts. No tool can raise it. */
export type Permitted = Pick<Brief, "models" | "spendLimit"> & { source: boolean };

async function projectLines(actor: Actor): Promise<string> {
  const lines: string[] = [];
  for (const { id, name } of await listProjects(actor, {})) {
    const runs = await db().run.findMany({
      where: { projectId: id, endedAt: null, brief: { path: ["optimizer"], equals: "outside" } },
      orderBy: { number: "asc" },
    });
    const open = runs.length > 0 ? `; runs to open: ${runs.map(({ number }) => number).join(", ")}` : "";
    const winner = await db().iteration.findFirst({
      where: { run: { projectId: id }, kept: true },
      orderBy: { createdAt: "desc" },
      include: { config: { select: { number: true } } },
    });
    lines.push(`- ${id}: ${JSON.stringify(name)}${winner ? `; last kept config: ${winner.config.number}` : ""}${open}`);
  }
  return lines.join("\n") || "There is no project yet. Give start_run a folder.";
}

/** Only a folder that has a split of its own is taken, so that its test half can never be offered for tuning. */
async function imported(actor: Actor, folder: string, seed: number, spendLimit: number): Promise<string> {
  if (!actor.isAdmin) throw new DocTuneError("forbidden", "Only an admin of this installation can import a folder.");
  if (!(await stat(path.join(folder, "eval")).catch(() => undefined))?.isDirectory()) {
    throw new DocTuneError(
      "invalid",
      "The folder needs eval/ and perhaps test/, with each document's label as JSON beside it, and perhaps schema.json.",
    );
  }
  // What the import says about single files is for people: it may name test documents.
  const { projectId } = await projectFromFolder(actor, folder, { seed }).catch((cause) => {
    throw new DocTuneError("invalid", "The folder could not be imported. A person can see why with doctune optimize.", {
      cause,
    });
  });
  await raiseMonthlyCap(projectId, spendLimit);
  return projectId;
}

const askedSchema = briefSchema.pick({
  target: true,
  iterations: true,
  minutes: true,
  seed: true,
  costPerPage: true,
  secondsPerPage: true,
  segmentFloor: true,
  editable: true,
});

const startSchema = z.strictObject({
  project: z.string().optional().describe("A project's id."),
  folder: z
    .string()
    .optional()
    .describe("Instead of a project: the absolute path of a folder with eval/, to import as a new one."),
  config: z.int().optional().describe("The number of the project's config to start from."),
  searchFirst: z.boolean().default(true),
  brief: askedSchema.prefault({}),
});

/** The tools that come before a run's own. `open` takes a run up and gives its briefing. */
export function runTools(actor: Actor, permitted: Permitted, open: (ids: RunIds) => Promise<string>): Tool[] {
  /** By the request that started each, so that a retry opens the same run. */
  const started = new Map<string, RunIds & { heading: string }>();

  async function configNumbered(projectId: string, number: number): Promise<string> {
    await authorize(actor, projectId, "tune");
    const config = await db().config.findUnique({ where: { projectId_number: { projectId, number } } });
    if (!config) throw new DocTuneError("not-found", `The project has no config ${number}.`);
    return config.id;
  }

  async function start(request: z.infer<typeof startSchema>) {
    const { project, folder, config, searchFirst, brief: asked } = request;
    const projectId = project ?? (folder && (await imported(actor, folder, asked.seed, permitted.spendLimit)));
    if (!projectId) throw new DocTuneError("invalid", "Give a project or a folder.");
    // The limit goes to the first run alone, or starting another would be a way past it.
    const isFirst = started.size === 0;
    const { models, spendLimit } = isFirst ? permitted : { models: [], spendLimit: 0 };
    const { id: runId, number } = await createRun(actor, {
      projectId,
      startConfigId: config === undefined ? undefined : await configNumbered(projectId, config),
      brief: { ...asked, optimizer: "outside", models, spendLimit, agent: { source: permitted.source, searchFirst } },
    });
    const lack =
      isFirst || permitted.models.length === 0 ? "" : " It may call no model: only the first run that you start may.";
    const run = { projectId, runId, heading: `This is run ${number} of project ${projectId}.${lack}` };
    started.set(hashValue(request), run);
    return run;
  }

  return [
    defineTool({
      name: "list_projects",
      description: "DocTune's projects, each with the runs that wait for an outside agent.",
      input: z.strictObject({}),
      run: () => projectLines(actor),
    }),
    defineTool({
      name: "start_run",
      description:
        "Starts an optimization run and opens it, which gives you its briefing. Unless a config is named, the search goes first, which can take a few minutes. The same call again opens the same run, unless that has ended.",
      input: startSchema,
      async run(request) {
        const earlier = started.get(hashValue(request));
        const isOpen = earlier && (await db().run.count({ where: { id: earlier.runId, endedAt: null } })) > 0;
        const { heading, ...ids } = isOpen ? earlier : await start(request);
        return `${heading}\n\n${await open(ids)}`;
      },
    }),
    defineTool({
      name: "open_run",
      description:
        "Takes up a run that waits for an outside agent, and gives its briefing and its whole log. Call it again if you have lost track.",
      input: z.strictObject({ project: z.string(), run: z.int().describe("The run's number.") }),
      async run({ project: projectId, run: number }) {
        await authorize(actor, projectId, "tune");
        const run = await db().run.findUnique({ where: { projectId_number: { projectId, number } } });
        if (!run) throw new DocTuneError("not-found", `The project has no run ${number}.`);
        return open({ projectId, runId: run.id });
      },
    }),
  ];
}
