import { expect, test, vi } from "vitest";
import { db } from "@/lib/server/db";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { hasLocalCopy, putFile } from "@/lib/server/storage";
import { useDatabase } from "@/test/database";
import { deleteExpired } from "./delete-expired";
import { daysAgo } from "./expired";

useDatabase();

/** A project with one batch, which has a document in each of these states. Unless they say otherwise, all are old. */
async function projectWith(states: Record<string, object>) {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Orders" });
  const config = await db().config.create({ data: { projectId, number: 1, yaml: "", author: "person", reason: "" } });
  const batch = await db().batch.create({ data: { projectId, configId: config.id, spendLimit: 0, sender: "Ada" } });
  const jobs = {};
  for (const [position, [name, state]] of Object.entries(states).entries()) {
    const { hash } = await putFile(Buffer.from(projectId + name));
    const data = { projectId, batchId: batch.id, position, name, hash, status: "done", changedAt: daysAgo(31) };
    jobs[name] = await db().job.create({ data: { ...data, ...state } });
  }
  const left = async () => (await db().job.findMany({ where: { projectId } })).map(({ name }) => name).sort();
  return { projectId, jobs, left };
}

test("what is finished and past its time goes, with its file and its review, and the rest stays", async () => {
  const { projectId, jobs, left } = await projectWith({
    automated: {},
    failed: { status: "failed" },
    kept: { review: "reviewed" },
    reviewed: { review: "reviewed" },
    queued: { status: "queued" },
    recent: { changedAt: daysAgo(29) },
    unsent: {},
    waiting: { review: "waiting" },
  });
  const unlimited = await projectWith({ old: {} });
  const copyOf = ({ name, hash }, split) =>
    db().document.create({ data: { projectId, name, hash, pages: 1, fingerprint: {}, split } });
  const documentId = (await copyOf(jobs.reviewed, null)).id;
  await db().job.update({ where: { id: jobs.reviewed.id }, data: { documentId, changedAt: daysAgo(31) } });
  await copyOf(jobs.kept, "eval");
  const deliveries = { create: { id: "1", jobId: jobs.unsent.id, outcome: "automated", dueAt: new Date() } };
  await db().connection.create({
    data: { projectId, name: "", isDestination: true, settings: {}, sealedSecret: "", addedBy: "", deliveries },
  });

  expect(await operations.getRetention(systemActor, { projectId, days: 30 })).toEqual({ days: null, expired: 4 });
  await operations.setRetention(systemActor, { projectId, days: 30 });
  await Promise.all([deleteExpired(), deleteExpired()]);

  expect([await left(), await unlimited.left()]).toEqual([["queued", "recent", "unsent", "waiting"], ["old"]]);
  expect(Object.keys(jobs).filter((name) => !hasLocalCopy(jobs[name].hash))).toEqual([
    "automated",
    "failed",
    "reviewed",
  ]);
  expect(await db().document.findMany({ where: { projectId } })).toMatchObject([{ name: "kept" }]);
  const [entry, ...more] = await db().auditEvent.findMany({ where: { projectId, kind: "deletion" } });
  expect([entry.actor, entry.details.jobIds.length, more]).toEqual(["The retention period", 4, []]);
});

test("a batch goes with its last document, and the audit log has a period of its own", async () => {
  const { projectId } = await projectWith({ only: {} });
  await expect(operations.setRetention(systemActor, { projectId, days: 0 })).rejects.toThrow("from 1 to 3,650");
  await operations.setRetention(systemActor, { projectId, days: 1 });
  const data = [364, 366].map((days) => ({ kind: "view", action: `${days}`, actor: "Ada", at: daysAgo(days) }));
  await db().auditEvent.createMany({ data });
  vi.stubEnv("DOCTUNE_AUDIT_DAYS", "365");
  await deleteExpired();
  expect(await db().batch.count({ where: { projectId } })).toBe(0);
  expect(await db().auditEvent.findMany({ where: { actor: "Ada" } })).toMatchObject([{ action: "364" }]);
});
