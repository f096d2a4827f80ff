import { range } from "es-toolkit";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { challengeDue } from "@/lib/server/improving/challenge-due";
import { challengeProcessor } from "@/lib/server/improving/execute-challenge";
import { startChallengeRun } from "@/lib/server/improving/start-challenge";
import { getStanding } from "@/lib/server/overview/get-standing";
import { runProcessor } from "@/lib/server/runs/execute-run";
import { storedProject } from "@/lib/server/store/projects";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { useDatabase } from "./database";
import { type LiveOrders, liveOrders, workOff } from "./live-orders";
import { orderLines } from "./traces";

useDatabase();

let orders: LiveOrders, firstSnapshot: object, toDelete: string;
const VENDORS = ["Larch", "Maple", "Rowan", "Sloe", "Teak", "Walnut", "Yew", "Lime", "Oak", "Pine"];

const sets = () => db().document.findMany({ where: { split: { not: null } }, orderBy: { id: "asc" } });
const challenge = async () => (await orders.as("getImprovement")).challenge;

/** Each of these orders is picked for a check, in which its two values are put right. Returns the batch's id. */
async function reviewOrders(orderList: [vendor: string, index: number][]): Promise<string> {
  const results = await orders.process(...orderList.map((order) => orderLines(...order)));
  for (const [at, [vendor, index]] of orderList.entries())
    await orders.correct(results[at].id, { vendor: `${vendor} Holdings`, code: `K${73000 + index}` });
  return results[0].batchId;
}

beforeAll(async () => {
  // By names alone, the config takes the wrong one of an order's two codes.
  orders = await liveOrders({ fields: { vendor: { pattern: "(\\w+ Holdings)" } } });
  firstSnapshot = await takeSnapshot(orders.projectId);
});

test("a document that is picked at random waits until all of it is checked, and gives the error rate", async () => {
  const { as, process, correct, result } = orders;
  expect((await process("Ash"))[0].review).toBe("none");
  await as("setImprovement", { auditShare: 1 });
  const [picked] = await process(orderLines("Box", 50));
  expect(picked).toMatchObject({ review: "waiting", doubts: [{ pointer: "" }] });
  await correct(picked.id, { code: "K73050" });
  expect((await as("getImprovement")).audit).toEqual({ waiting: 1, rejected: 0, errors: null });
  await correct(picked.id, { vendor: "Box Holdings" });
  expect(await result(picked.id)).toMatchObject({ review: "reviewed", doubts: [] });
  const { values, documents } = (await as("getImprovement")).audit.errors;
  expect([values, documents]).toMatchObject([
    { wrong: 1, checked: 2, rate: 0.5 },
    { wrong: 1, checked: 1, rate: 1 },
  ]);
  expect(values.interval.map((end) => end.toFixed(2))).toEqual(["0.09", "0.91"]);
});

test("enough corrections start a free run that changes neither set, and its challenger waits for approval", async () => {
  const { as, projectId } = orders;
  const before = await sets();
  await as("setImprovement", { runsAfter: 12 });
  await reviewOrders(VENDORS.slice(0, 7).map((vendor, at) => [vendor, 60 + at]));
  toDelete = await reviewOrders(VENDORS.slice(7).map((vendor, at) => [vendor, 70 + at]));
  await workOff(challengeProcessor);
  expect(await challenge()).toBeNull();

  // This one is a document of the test set.
  await reviewOrders([["Ivy", 8]]);
  await Promise.all([workOff(challengeProcessor), workOff(challengeProcessor)]);
  const [run, ...others] = await db().run.findMany({ include: { snapshot: true } });
  expect([others, run.brief, run.snapshot]).toMatchObject([
    [],
    { spendLimit: 0, models: [] },
    { evalSize: 16, testSize: 2 },
  ]);
  for (const processor of [evaluationProcessor, runProcessor, challengeProcessor]) await workOff(processor);

  expect(await challenge()).toMatchObject({
    reason: "corrections",
    learnedFrom: 8,
    offer: { live: { documents: 3, errors: 3, testAccuracy: 0.5 }, challenger: { errors: 0, testAccuracy: 1 } },
  });
  expect(await as("listApprovals")).toHaveLength(1);
  expect(await getStanding(orders.admin, { projectId })).toMatchObject({ hasChallenger: true, lastRun: null });
  expect(await sets()).toEqual(before);
  expect(await takeSnapshot(projectId)).toEqual(firstSnapshot);
});

test("deleting a batch takes its copies from the challenger, and approving that adds the rest to the tuning set", async () => {
  const { as } = orders;
  const { challenger } = (await challenge()).offer;
  expect(await as("deleteBatch", { batchId: toDelete })).toEqual({ kept: 0 });
  expect((await db().config.findUnique({ where: { id: challenger.configId } })).forgotten).toBe(2);

  const { checks } = await as("getApprovalChecks", { configId: challenger.configId });
  expect(checks.map(({ detail }) => detail).join()).toContain("learned from 6 reviewed documents");
  await orders.approve(challenger.configId);
  expect((await sets()).map(({ split }) => split).sort()).toEqual([...Array(14).fill("eval"), "test", "test"]);
  expect(await challenge()).toBeNull();
  expect(await getStanding(orders.admin, { projectId: orders.projectId })).toMatchObject({
    hasChallenger: false,
    lastRun: { configId: challenger.configId, isUndecided: false, hasOldFields: false },
  });
  expect((await orders.process(orderLines("Fig", 90)))[0].values.code).toBe("K73090");
});

test("a rise in new layouts starts a run too, once ten of them are reviewed", async () => {
  const { projectId } = orders;
  const [{ batchId }] = await orders.process("Nut");
  const send = (count: number, from: number, state = {}) =>
    db().job.createMany({
      data: range(count).map((at) => ({
        projectId,
        batchId,
        position: from + at,
        name: "a.pdf",
        status: "done",
        ...state,
      })),
    });
  const reviewed = { knownLayout: false, review: "reviewed", reviewedAt: new Date(), checkedValues: 2 };
  const due = async () => (await challengeDue(await storedProject(projectId)))?.reason;
  await send(100, 2);
  await send(9, 200, reviewed);
  expect(await due()).toBeUndefined();
  await send(1, 300, reviewed);
  expect(await due()).toBe("layouts");
  await orders.as("setImprovement", { runsAfter: null });
  expect(await due()).toBeUndefined();
});

test("spending counts toward the month's budget, and with none left a live config that pays is not started from", async () => {
  const { projectId } = orders;
  const [first] = await db().run.findMany();
  const charge = { projectId, account: `run:${first.id}`, purpose: "tuning", dollars: 3 };
  await db().charge.createMany({
    data: [charge, { ...charge, createdAt: new Date(0) }, { ...charge, account: "batch:1" }],
  });
  expect((await orders.as("getImprovement")).spent).toBe(3);

  const { schema } = await storedProject(projectId);
  const yaml = JSON.stringify({ schema, extract: { method: "model", model: { name: "a-model" } } });
  const paid = await db().config.create({ data: { projectId, number: 999, yaml, author: "person", reason: "" } });
  await startChallengeRun({ projectId, liveId: paid.id, spendLimit: 0 }, first.snapshotId);
  expect(await db().run.findFirst({ where: { number: 2 } })).toMatchObject({
    startConfigId: null,
    brief: { optimizer: "search", models: [], spendLimit: 0 },
  });
});
