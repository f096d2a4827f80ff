import { sum, sumBy } from "es-toolkit";
import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { verdictOf } from "@/components/compare/verdict";
import { getBaseline } from "@/lib/server/baselines/get-baseline";
import { previewPredictions, uploadPredictions } from "@/lib/server/baselines/upload-predictions";
import { createConfig } from "@/lib/server/configs/create-config";
import { draftConfig } from "@/lib/server/configs/draft-config";
import { exportConfig } from "@/lib/server/configs/export-config";
import { getConfig } from "@/lib/server/configs/get-config";
import { tryConfig } from "@/lib/server/configs/try-config";
import { updateConfig } from "@/lib/server/configs/update-config";
import { db } from "@/lib/server/db";
import { evaluateConfig, evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { acrossRuns } from "@/lib/server/experiments/across-runs";
import { startExperiment } from "@/lib/server/experiments/start-experiment";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { saveEndpoint } from "@/lib/server/model-endpoints/save-endpoint";
import { getOverview } from "@/lib/server/overview/get-overview";
import { systemActor as system } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { executeRun } from "@/lib/server/runs/execute-run";
import { exportLedger } from "@/lib/server/runs/export-ledger";
import { listRuns } from "@/lib/server/runs/list-runs";
import { createRun } from "@/lib/server/runs/start-run";
import { createActor, useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { writeSmallSample } from "@/test/small-sample";
import { listChanges } from "./changes";
import { compareConfigs } from "./compare-configs";
import { exportComparison } from "./export-comparison";

useDatabase();

let projectId: string;
let labels: Record<string, Record<string, unknown>>;
let uploaded: string;
let written: string;

const fileOf = (name: string, text: string) => ({ name, base64: Buffer.from(text).toString("base64") });

async function measureAll() {
  for (const ids of await evaluationProcessor.unfinished()) {
    await evaluationProcessor.process(ids).catch((error) => evaluationProcessor.giveUp(ids, error));
  }
}

/** Right but for every vendor, and with nothing for the last test document. */
const predictionFiles = () =>
  Object.entries(labels)
    .filter(([stem]) => stem.startsWith("test/"))
    .slice(0, -1)
    .map(([stem, label]) => fileOf(`${stem.slice(5)}.json`, JSON.stringify({ ...label, vendor: "=1+1" })));

beforeAll(async () => {
  labels = await writeSmallSample(homePath("corpus"), { eval: 12, test: 8 });
  projectId = (await createProject(system, { name: "Invoices" })).id;
  await importFolder(homePath("corpus"), { projectId });
  uploaded = (
    await uploadPredictions(system, {
      projectId,
      files: predictionFiles(),
      name: "Today",
      hours: 40,
      costPerPage: 0.02,
    })
  ).id;
  const { yaml } = await draftConfig(system, { projectId });
  written = (
    await createConfig(system, { projectId, yaml: yaml.replace(/(extract:\n {2}method:) names/, "$1 learned") })
  ).id;
  await expect(exportConfig(system, { projectId, configId: written })).rejects.toThrow("not been evaluated yet");
  await measureAll();
}, 120_000);

test("uploaded predictions are scored as they are, a missing one as wrong, at the stated cost", async () => {
  const { figures } = await getConfig(system, { projectId, configId: uploaded });
  expect(figures).toMatchObject([{ measure: "test", accuracy: (7 * 3) / (8 * 4) }]);
  expect(figures[0].costPerPage).toBeCloseTo(0.02);
});

test("an upload names the files that it cannot use, and takes a table too", async () => {
  const files = [...predictionFiles(), fileOf("stranger.json", "{}"), fileOf("test-invoice-008.json", "{oops")];
  const preview = await previewPredictions(system, { projectId, files });
  expect(preview).toMatchObject({ documents: 7, judged: 8, missing: 1 });
  expect(preview.problems.join("\n")).toMatch(/stranger\.json: No document[\s\S]*test-invoice-008\.json/);

  const table = fileOf("export.csv", "File;Total\r\ntest-invoice-001.pdf;12,50\r\n");
  expect(await previewPredictions(system, { projectId, files: [table] })).toMatchObject({ documents: 1, missing: 7 });
  const alien = fileOf("test-invoice-001.json", '{"sum": 1}');
  await expect(previewPredictions(system, { projectId, files: [alien] })).rejects.toThrow("Nothing here gives");
});

test("a person's config is fitted once, and a trial does not learn from its own document", async () => {
  const { files } = await exportConfig(system, { projectId, configId: written });
  expect(files.length).toBeGreaterThan(1);
  const { yaml } = await draftConfig(system, { projectId, from: written });
  const [tuning, heldOut] = await Promise.all(
    (["eval", "test"] as const).map((split) => db().document.findFirst({ where: { split } })),
  );
  const before = await tryConfig(system, { projectId, documentId: tuning.id, yaml });
  expect(before.cells).toHaveLength(4);
  await expect(tryConfig(system, { projectId, documentId: heldOut.id, yaml })).rejects.toThrow("tuning set");

  const own = { documentId: tuning.id };
  const { truth } = await db().snapshotDocument.findFirst({ where: own });
  await db().snapshotDocument.updateMany({ where: own, data: { truth: { vendor: "Another" } } });
  const after = await tryConfig(system, { projectId, documentId: tuning.id, yaml });
  await db().snapshotDocument.updateMany({ where: own, data: { truth } });
  expect(after.cells).toHaveLength(1);
  expect(after.prediction.details).toEqual(before.prediction.details);
});

test("totals are the sums of their parts, and the CSV gives each accuracy back", async () => {
  const asked = { projectId, configIds: [uploaded, written] };
  const { configs } = await compareConfigs(system, asked);
  const [{ summary: before }, { summary: after, standing }] = configs;
  expect(standing.better - standing.worse).toBe(after.right - before.right);
  expect(standing.difference).toBeCloseTo(after.accuracy - before.accuracy);
  expect(sumBy(standing.field, ({ better }) => better)).toBe(standing.better);
  expect(sumBy(after.fields, ([, { cells }]) => cells)).toBe(after.cells);
  expect(after.right + sum(Object.values(after.errors))).toBe(after.cells);
  const differences = standing.field.map(({ difference }) => difference);
  expect(differences).toEqual(differences.toSorted((a, b) => a - b));

  const evaluationIds = configs.map(({ figure }) => figure.evaluationId) as [string, string];
  const { changes } = await listChanges(system, { projectId, evaluationIds, direction: "better" });
  expect(changes.map((change) => change.after.outcome)).toEqual(Array(standing.better).fill("right"));

  const csv = new TextDecoder().decode(await exportComparison(system, asked));
  const rows = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
  for (const { title, figure } of configs) {
    const weight = (keep) => sumBy(rows, (row) => (row.config === title && keep(row) ? Number(row.weight) : 0));
    expect(weight(({ outcome }) => outcome === "right") / weight(() => true)).toBeCloseTo(figure.accuracy);
  }
  expect(rows.filter(({ actual }) => actual.includes("=")).map(({ actual }) => actual)).toEqual(Array(7).fill("'=1+1"));
});

test("the verdict gives money at the monthly volume, and never passes chance off as real", async () => {
  const [reference, config] = (await compareConfigs(system, { projectId, configIds: [uploaded, written] })).configs;
  const volume = { pages: 5000, secondsPerCheck: 10 };
  const said = (standing: object) =>
    verdictOf(reference, { ...config, standing: { ...config.standing, ...standing } }, volume);
  expect(said({}).work).toContain("At 5,000 pages a month it costs $0, against $100.");
  expect(said({ difference: 0.1, real: true, moreDocuments: 0 }).headline).toMatch(
    /10\.0 points more accurate than “Today”.*is real/,
  );
  const unsure = said({ difference: -0.02, real: false, moreDocuments: 30 });
  expect(`${unsure.headline} ${unsure.evidence}`).toMatch(/less accurate.*could be chance.*30 more labelled documents/);
});

test("repeats of a run are summed up, the ledger has each iteration, and the overview is the member's own", async () => {
  for (const seed of [1, 2])
    await executeRun((await createRun(system, { projectId, brief: { seed, iterations: 1 } })).id);
  const runs = await listRuns(system, { projectId });
  const [{ conditions }] = acrossRuns(runs);
  const [a, b] = runs.map(({ best }) => best.test);
  expect(conditions[0].spread.mean).toBeCloseTo((a + b) / 2);
  expect(conditions[0].spread.deviation).toBeCloseTo(Math.abs(a - b) / Math.SQRT2);
  const ledger = (await exportLedger(system, { projectId })).trimEnd().split("\n");
  expect(ledger.map((line) => line.split("\t").length)).toEqual(Array(5).fill(12));
  expect((await getOverview(await createActor(), {})).projects).toEqual([]);
  expect((await getOverview(await createActor({ projectId, role: "viewer" }), {})).projects).toMatchObject([
    { runs: 2, live: null },
  ]);
});

test("an experiment runs every pairing as often, and each condition gets a row", async () => {
  const server = await startModelServer(() => ({
    toolCalls: [{ name: "finish", arguments: { summary: "Nothing to try." } }],
  }));
  const models = ["large", "small"].map((name) => ({ name, inputPrice: 1, outputPrice: 1, contextTokens: 200_000 }));
  await saveEndpoint(system, { settings: { name: "Scripted", transport: "chat", url: server.url, models } });
  const brief = { iterations: 1, agent: { searchFirst: false } };
  await startExperiment(system, {
    projectId,
    brief,
    agentModels: ["large", "small"],
    knowledge: ["both", "neither"],
    repeats: 2,
  });
  await executeRun((await listRuns(system, { projectId }))[0].id);
  server.close();

  const [{ conditions }] = acrossRuns(await listRuns(system, { projectId }));
  expect(
    conditions
      .map(({ optimizer, knowledge, finished, runs }) => `${optimizer} ${knowledge} ${finished}/${runs}`)
      .sort(),
  ).toEqual(["large both 0/2", "large neither 0/2", "small both 0/2", "small neither 1/2"]);
  expect(server.requests[0].body.model).toBe("small");
  expect(JSON.stringify(server.requests[0].body.tools)).not.toMatch(/"name":"\w*(skill|source)/);
});

test("figures from two snapshots are never compared, and no config is tested on what it learned from", async () => {
  const moved = await db().document.findFirst({ where: { projectId, split: "eval" } });
  await db().document.update({ where: { id: moved.id }, data: { split: "test" } });
  await updateConfig(system, { projectId, configId: uploaded, pinned: true });
  const run = await createRun(system, { projectId, brief: { iterations: 0 } });
  await executeRun(run.id);
  const { snapshotId, iterations } = await db().run.findUnique({
    where: { id: run.id },
    include: { iterations: true },
  });
  expect((await getBaseline(system, { projectId, snapshotId })).figure.accuracy).toBeCloseTo((7 * 3) / (9 * 4));

  const { snapshot, configs } = await compareConfigs(system, {
    projectId,
    configIds: [written, iterations[0].configId],
  });
  expect(snapshot.id).toBe(snapshotId);
  expect(configs).toMatchObject([{ figure: null }, { standing: null }]);
  const [old] = (await getConfig(system, { projectId, configId: written })).figures;
  const evaluationIds: [string, string] = [old.evaluationId, configs[1].figure.evaluationId];
  await expect(listChanges(system, { projectId, evaluationIds, direction: "worse" })).rejects.toThrow(
    "cannot be compared",
  );

  await evaluateConfig(system, { projectId, configId: written });
  await measureAll();
  expect((await getConfig(system, { projectId, configId: written })).failure).toContain("learned from 1 document");
});
