import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { parseConfig } from "@/lib/config/yaml";
import { db } from "@/lib/server/db";
import { getEvaluation } from "@/lib/server/evaluations/get-evaluation";
import { listValues } from "@/lib/server/evaluations/list-values";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { systemActor } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { localFile } from "@/lib/server/storage";
import { createActor, useDatabase } from "@/test/database";
import { DOCTUNE } from "@/test/server";
import { writeSmallSample } from "@/test/small-sample";
import { cancelRun } from "./cancel-run";
import { summarizeCurve } from "./curve";
import { executeRun } from "./execute-run";
import { getRun } from "./get-run";
import { listRuns } from "./list-runs";
import { createRun } from "./start-run";
import { watchRun } from "./watch-run";

useDatabase();

const brief = { iterations: 4 };
type Ids = { projectId: string; runId: string };

async function projectOf(sizes: Parameters<typeof writeSmallSample>[1]) {
  const folder = homePath(randomUUID());
  await writeSmallSample(folder, sizes);
  const { id: projectId } = await createProject(systemActor, { name: "Invoices" });
  await importFolder(folder, { projectId });
  return projectId;
}

const newRun = async (projectId: string): Promise<Ids> => ({
  projectId,
  runId: (await createRun(systemActor, { projectId, brief })).id,
});

async function finishedRun(projectId: string) {
  const ids = await newRun(projectId);
  await executeRun(ids.runId);
  return ids;
}

/** Everything that the optimizer did and concluded, down to the hashes of what it learned. */
async function conduct({ runId }: Ids) {
  const evaluations = { where: { measure: "eval" as const }, select: { summary: true } };
  return db().run.findUniqueOrThrow({
    where: { id: runId },
    select: {
      status: true,
      message: true,
      iterations: {
        orderBy: { number: "asc" },
        omit: { runId: true, configId: true, createdAt: true, milliseconds: true },
        include: { config: { select: { yaml: true, evaluations } } },
      },
    },
  });
}

let first: Ids;
beforeAll(async () => {
  first = await finishedRun(await projectOf({ eval: 10, test: 4 }));
}, 120_000);

test("a run improves on the names alone, and scores every config on the test set", async () => {
  const run = await getRun(systemActor, first);
  expect(run.status).toBe("finished");
  expect(run.iterations[run.best].eval.accuracy).toBeGreaterThan(run.iterations[0].eval.accuracy);
  expect(run.iterations.map(({ test }) => test?.measure)).toEqual(run.iterations.map(() => "test"));
  const [listed] = await listRuns(systemActor, first);
  expect(listed.best.test).toBe(run.iterations[run.best].test.accuracy);
});

test("replacing every test document and label changes nothing that the optimizer does", async () => {
  const other = await finishedRun(await projectOf({ eval: 10, test: 7, testSeed: 99 }));
  const hashes = async ({ projectId }: Ids) =>
    (await db().document.findMany({ where: { projectId, split: "test" } })).map(({ hash }) => hash);
  expect(new Set([...(await hashes(first)), ...(await hashes(other))]).size).toBe(4 + 7);
  expect(await conduct(other)).toEqual(await conduct(first));
});

test("test documents that cannot be read count as wrong, and the optimizer does not notice", async () => {
  const projectId = await projectOf({ eval: 10, test: 2, testSeed: 7 });
  for (const { hash } of await db().document.findMany({ where: { projectId, split: "test" } })) {
    await writeFile((await localFile(hash)).path, "not a document");
  }
  await rm(homePath("cache"), { recursive: true, force: true });
  const ids = await finishedRun(projectId);
  expect(await conduct(ids)).toEqual(await conduct(first));
  expect((await getRun(systemActor, ids)).iterations[0].test.accuracy).toBe(0);
});

test("an interrupted run ends as an undisturbed one does, even when two workers take it up", async () => {
  const ids = await finishedRun(first.projectId);
  await db().config.deleteMany({ where: { iterations: { some: { runId: ids.runId, number: { gt: 0 } } } } });
  await db().evaluation.deleteMany({
    where: { measure: "test", config: { iterations: { some: { runId: ids.runId } } } },
  });
  await db().runEntry.deleteMany({ where: { runId: ids.runId } });
  await db().run.update({ where: { id: ids.runId }, data: { status: "running", endedAt: null } });

  await Promise.all([executeRun(ids.runId), executeRun(ids.runId)]);
  await executeRun(ids.runId);
  expect(await conduct(ids)).toEqual(await conduct(first));
  const testCurve = async (run: Ids) => (await getRun(systemActor, run)).iterations.map(({ test }) => test.accuracy);
  expect(await testCurve(ids)).toEqual(await testCurve(first));
});

test("a cancelled run keeps its best config, and those watching see it end", async () => {
  const { id: runId } = await createRun(systemActor, { projectId: first.projectId, brief: { iterations: 50 } });
  const ids = { projectId: first.projectId, runId };
  const seen = [];
  const executing = executeRun(runId);
  for await (const run of watchRun(systemActor, await getRun(systemActor, ids))) {
    if (run.best !== null && !run.cancelRequested) await cancelRun(systemActor, ids);
    seen.push(run);
  }
  await executing;
  expect(seen.at(-1)).toMatchObject({ status: "cancelled", best: expect.any(Number) });
});

test("with no test set, the headline is a nested cross-validation over every document", async () => {
  const ids = await finishedRun(await projectOf({ eval: 10, test: 0 }));
  const { nested, iterations } = await getRun(systemActor, ids);
  expect(iterations.every(({ test }) => test === null)).toBe(true);
  expect((await getEvaluation(systemActor, { ...ids, evaluationId: nested.evaluationId })).documentCount).toBe(10);
});

test("each figure is the share of right cells among those that can be opened", async () => {
  const { evaluationId, accuracy } = (await getRun(systemActor, first)).iterations[0].test;
  const { summary } = await getEvaluation(systemActor, { ...first, evaluationId });
  const errors = await listValues(systemActor, { ...first, evaluationId });
  expect(accuracy).toBeCloseTo(1 - errors.total / summary.cells);
  for (const [field, { cells, right }] of summary.fields) {
    expect((await listValues(systemActor, { ...first, evaluationId, filter: { field } })).total).toBe(cells - right);
  }
});

test("a viewer cannot start a run, and no run is found through another project", async () => {
  const viewer = await createActor({ projectId: first.projectId, role: "viewer" });
  await expect(createRun(viewer, first)).rejects.toMatchObject({ code: "forbidden" });
  const { id: projectId } = await createProject(viewer, { name: "Mine" });
  await expect(getRun(viewer, { ...first, projectId })).rejects.toMatchObject({ code: "not-found" });
  await expect(createRun(viewer, { projectId })).rejects.toThrow("at least two labelled documents");
});

test("AUC-50 is the mean gain of the running best over 50 iterations", () => {
  const step = (number: number, test: number) => ({
    number,
    test,
    eval: 0,
    nested: null,
    configId: "",
    costPerPage: 0,
  });
  const { auc, best } = summarizeCurve([step(0, 0.7), step(11, 0.8), step(41, 0.75)]);
  expect(auc).toBeCloseTo((0.1 * 40) / 50);
  expect(best.test).toBe(0.75);
});

test("doctune optimize makes the same config as the web app, and doctune extract runs it", async () => {
  const [folder, out] = [homePath("corpus"), homePath("out")];
  await writeSmallSample(folder, { eval: 10, test: 4 });
  const doctune = (...args: string[]) => promisify(execFile)(process.execPath, [DOCTUNE, ...args]);
  await doctune("optimize", folder, "--out", out, "--iterations", String(brief.iterations));
  const { iterations } = await conduct(first);
  expect(parseConfig(await readFile(path.join(out, "config.yaml"), "utf8"))).toEqual({
    ...parseConfig(iterations.findLast(({ kept }) => kept).config.yaml),
    review: { maxError: 0.02 },
  });
  expect(await db().run.count({ where: { project: { name: "corpus" }, status: "finished" } })).toBe(1);

  await doctune(
    "extract",
    "--config",
    path.join(out, "config.yaml"),
    path.join(folder, "test"),
    "--out",
    homePath("values"),
  );
  const scored = await doctune(
    "score",
    "--schema",
    path.join(folder, "schema.json"),
    path.join(folder, "test"),
    homePath("values"),
    "--json",
  );
  const report = JSON.parse(await readFile(path.join(out, "report.json"), "utf8"));
  expect(report.test.accuracy).toBe(JSON.parse(scored.stdout).accuracy);
});

test("a run cannot go on from a config that was tuned on what is now the test set", async () => {
  const projectId = await projectOf({ eval: 4, test: 2 });
  const { runId } = await finishedRun(projectId);
  const { configId: startConfigId } = await db().iteration.findFirstOrThrow({ where: { runId } });
  await expect(createRun(systemActor, { projectId, startConfigId })).resolves.toMatchObject({ number: 2 });
  const { id } = await db().document.findFirstOrThrow({ where: { projectId, split: "eval" } });
  await db().document.update({ where: { id }, data: { split: "test" } });
  await expect(createRun(systemActor, { projectId, startConfigId })).rejects.toThrow("tuned on 1 document");
});
