import { countBy } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { changesTo } from "@/lib/labels/changes";
import { uploadPredictions } from "@/lib/server/baselines/upload-predictions";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { getEvaluation } from "@/lib/server/evaluations/get-evaluation";
import { listValues } from "@/lib/server/evaluations/list-values";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { getReview } from "@/lib/server/labels/get-review";
import { saveLabel } from "@/lib/server/labels/save-label";
import { systemActor as system } from "@/lib/server/permissions";
import { compareSnapshots } from "@/lib/server/snapshots/compare-snapshots";
import { listSnapshots } from "@/lib/server/snapshots/list-snapshots";
import { useDatabase } from "@/test/database";
import { writeSmallSample } from "@/test/small-sample";
import { takeSnapshot } from "./take-snapshot";

useDatabase();

let projectId: string;
let evaluationId: string;

beforeAll(async () => {
  const labels = await writeSmallSample(homePath("corpus"), { eval: 2, test: 6 });
  ({ projectId } = await projectFromFolder(system, homePath("corpus"), { seed: 1 }));
  // Every second vendor is wrong, and every third total is missing.
  const files = Object.entries(labels)
    .filter(([stem]) => stem.startsWith("test/"))
    .map(([stem, label], index) => {
      const values = {
        ...label,
        ...(index % 2 === 1 && { vendor: "Nobody" }),
        ...(index % 3 === 2 && { total: null }),
      };
      return { name: `${stem.slice(5)}.json`, base64: Buffer.from(JSON.stringify(values)).toString("base64") };
    });
  await uploadPredictions(system, { projectId, files, name: "Today", costPerPage: 0, hours: null });
  for (const ids of await evaluationProcessor.unfinished()) await evaluationProcessor.process(ids);
  evaluationId = (await db().evaluation.findFirstOrThrow({ where: { measure: "test" } })).id;
}, 60_000);

test("the counts are of every value, however few are listed, and predictions without marks get the same ones", async () => {
  const stored = () => db().prediction.findMany({ orderBy: { documentId: "asc" }, select: { marks: true } });
  const before = await stored();
  await db().prediction.updateMany({ data: { marks: null } });

  const list = (filter: object, limit = 50) => listValues(system, { projectId, evaluationId, filter, limit });
  const all = await list({});
  expect(await stored()).toEqual(before);
  expect(all.outcomes).toEqual({ right: 19, wrong: 3, missing: 2 });
  expect(countBy(all.values, ({ cell }) => cell.outcome)).toEqual({ wrong: 3, missing: 2 });
  expect(await list({}, 2)).toEqual({ ...all, values: all.values.slice(0, 2) });

  const totals = await list({ field: "total", outcome: "right" }, 3);
  expect(totals).toMatchObject({ total: 4, outcomes: { right: 4, missing: 2 } });
  expect(totals.values.map(({ name }) => name.match(/\d+/)[0])).toEqual(["001", "002", "004"]);
  expect((await list({ field: "no such field" })).total).toBe(0);

  const [worst] = (await getEvaluation(system, { projectId, evaluationId })).documents;
  expect(worst).toMatchObject({ name: "test/test-invoice-006.pdf", accuracy: 0.5, right: 2, cells: 4 });
});

test("a snapshot carries over the labels that were not edited, and an edit that was undone makes none", async () => {
  const first = await takeSnapshot(projectId);
  const { id: documentId, label } = await db().document.findFirstOrThrow();
  async function setVendor(entry: object) {
    const now = (await getReview(system, { projectId, documentId })).label;
    await saveLabel(system, { projectId, documentId, changes: changesTo(now, { "/vendor": entry }) });
  }
  const corrected = { state: "confirmed", value: "Corrected", origin: "person" };
  await setVendor(corrected);
  await setVendor(label["/vendor"]);
  expect(await takeSnapshot(projectId)).toEqual(first);

  await setVendor(corrected);
  expect((await compareSnapshots(system, { projectId, from: 1, to: "now" })).total).toBe(1);
  await takeSnapshot(projectId);
  expect(await listSnapshots(system, { projectId })).toMatchObject([
    { number: 2, eval: 2, test: 6 },
    { number: 1, eval: 2, test: 6 },
  ]);
  expect((await compareSnapshots(system, { projectId, from: 1, to: 2 })).changes).toMatchObject([
    { documentId, after: "Corrected" },
  ]);
});
