import { beforeAll, expect, test } from "vitest";
import { fingerprintOf } from "@/lib/labels/layouts";
import { db } from "@/lib/server/db";
import { operations } from "@/lib/server/operations";
import { getStanding } from "@/lib/server/overview/get-standing";
import { createActor, useDatabase } from "./database";
import { type LiveOrders, liveOrders } from "./live-orders";

useDatabase();

let orders: LiveOrders;

beforeAll(async () => {
  orders = await liveOrders();
});

test("a reviewer gets their own documents first, no one else's, and those that they skipped last", async () => {
  const { as, projectId } = orders;
  const [ann, ben] = [
    await createActor({ projectId, role: "labeller" }),
    await createActor({ projectId, role: "labeller" }),
  ];
  const nextFor = async (actor) => (await operations.getNextReview(actor, { projectId })).jobId;
  await as("setImprovement", { auditShare: 1 });
  const [first, second, third] = await orders.process("Larch", "Maple", "Rowan");
  const { batchId } = first;

  await as("assignDocuments", { batchId, jobId: third.id, userId: ann.userId });
  expect([await nextFor(ann), await nextFor(ben)]).toEqual([third.id, first.id]);
  await operations.skipDocument(ben, { projectId, jobId: first.id });
  expect([await nextFor(ben), await nextFor(orders.admin)]).toEqual([second.id, first.id]);
  await operations.skipDocument(ben, { projectId, jobId: second.id });
  expect(await nextFor(ben)).toBe(first.id);
  expect(await orders.result(first.id)).toEqual(first);

  expect(await as("assignDocuments", { batchId, userId: ann.userId })).toEqual({ assigned: 3 });
  expect(await operations.getNextReview(ben, { projectId })).toEqual({ jobId: null, waiting: 3, withOthers: 3 });
  await db().member.updateMany({ where: { userId: ann.userId }, data: { role: "viewer" } });
  expect(await nextFor(ben)).toBe(third.id);
  await expect(as("assignDocuments", { batchId, userId: ann.userId })).rejects.toThrow(/who may review/);

  const HOUR = 3_600_000;
  await db().job.updateMany({ where: { batchId }, data: { createdAt: new Date(Date.now() - 3 * HOUR) } });
  await orders.correct(first.id, first.values);
  const { age, reviewed, inReviewer, fromArrival } = await as("getReviewQueue");
  expect([reviewed, ...[age, inReviewer, fromArrival].map((time) => Math.floor(time / HOUR))]).toEqual([1, 3, 0, 3]);
  await as("setImprovement", { auditShare: 0 });
  await as("deleteBatch", { batchId });
});

test("a document of another kind gives no values until a person lets it in, and a new layout is not one", async () => {
  const { as, projectId } = orders;
  const wordsOf = (own: string) =>
    ["purchase order stamp code holdings", ..."abcdefgh"].map((end, at) => (at ? own + end : end));
  const tuning = await db().document.findMany({ where: { projectId, split: "eval" } });
  for (const [layout, { id }] of tuning.entries())
    await db().document.update({
      where: { id },
      data: { layout, fingerprint: fingerprintOf([wordsOf(`own${"z".repeat(layout)}`)]) },
    });
  const letter = [
    "Dear neighbour, our garden party takes place next Sunday",
    "Bring chairs, lemonade and K12345 cakes",
  ];

  const [stranger, own] = await orders.process(letter, [...wordsOf("fresh"), "K54321"]);
  expect(own).toMatchObject({ setAside: false, review: "none" });
  expect(stranger).toMatchObject({ setAside: true, review: "waiting", values: null, doubts: [{ pointer: "" }] });
  expect((await as("getReviewQueue")).setAside).toBe(1);
  await as("setImprovement", { auditShare: 1 });
  const [later] = await orders.process([...wordsOf("fresh"), "K54322"]);
  await as("setImprovement", { auditShare: 0 });
  const ann = await createActor({ projectId, role: "labeller" });
  for (const { batchId } of [stranger, later]) await as("assignDocuments", { batchId, userId: ann.userId });
  expect((await operations.getNextReview(ann, { projectId })).jobId).toBe(later.id);
  expect(await getStanding(orders.admin, { projectId })).toMatchObject({ toReview: 2, withOthers: 2 });

  await as("releaseDocument", { jobId: stranger.id, hold: "other-kind" });
  expect(await orders.result(stranger.id)).toMatchObject({
    setAside: false,
    review: "reviewed",
    values: { code: "K12345" },
  });

  await as("setImprovement", { setsAside: false });
  expect((await orders.process(letter))[0].setAside).toBe(false);
});
