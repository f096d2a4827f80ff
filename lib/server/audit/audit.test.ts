import Papa from "papaparse";
import { expect, test } from "vitest";
import { getDocument } from "@/lib/server/assistant/get-document";
import { db } from "@/lib/server/db";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { createActor, useDatabase } from "@/test/database";
import { downloadAuditLog } from "./download-audit-log";
import { listAuditEvents } from "./list-audit-events";

useDatabase();

const newProject = async (name: string) => (await operations.createProject(systemActor, { name })).id;
const listed = async (filter) => (await listAuditEvents(systemActor, filter)).events.reverse();
async function downloaded(filter) {
  const csv = await new Response((await downloadAuditLog(systemActor, filter)).body).text();
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
}

test("it tells who did what and who was refused, and outlives the project", async () => {
  const projectId = await newProject("Leavers");
  const admin = { ...(await createActor({ projectId })), address: "192.0.2.7" };
  const viewer = await createActor({ projectId, role: "viewer" });
  await operations.changeMember(admin, { projectId, userId: viewer.userId, role: "labeller" });
  await expect(operations.deleteProject(viewer, { projectId })).rejects.toThrow("cannot do this");
  await expect(operations.changeMember(admin, { projectId, userId: "none", role: null })).rejects.toThrow();
  await operations.deleteProject(admin, { projectId });

  expect(await listed({ project: "leaver" })).toMatchObject([
    {
      kind: "access",
      actor: `Test admin <${admin.userId}@example.com>`,
      address: "192.0.2.7",
      subjects: [{ text: "Role: labeller" }, { text: "Test viewer" }],
    },
    { action: "Deleted a project", refused: true },
    { action: "Deleted a project", refused: false, project: "Leavers", projectId },
  ]);
  const counts = [
    { kind: "deletion" },
    { who: "test VIEWER" },
    { who: "192.0.2.7" },
    { who: "%" },
    { about: viewer.userId },
  ];
  expect(await Promise.all(counts.map(async (filter) => (await listed(filter)).length))).toEqual([2, 1, 2, 0, 1]);
});

test("a document's many requests are one view, and its name goes when it is deleted", async () => {
  const projectId = await newProject("Patients");
  const data = { projectId, name: "Jane Doe.pdf", hash: "0".repeat(64), pages: 1, split: "eval", fingerprint: {} };
  const { id: documentId } = await db().document.create({ data });
  const key = { userId: null, isAdmin: false, key: { projectId, name: "Scanner" } };
  for (const actor of [key, key, systemActor]) await getDocument(actor, { projectId, documentId });
  expect(await listed({ about: documentId })).toMatchObject([
    { action: "Viewed a document", actor: "API key “Scanner”", subjects: [{ text: "Jane Doe.pdf" }] },
    { action: "Viewed a document", actor: "The command line" },
  ]);

  await operations.deleteDocuments(systemActor, { projectId, documentIds: [documentId] });
  const events = await listed({ about: documentId });
  expect(events.at(-1)).toMatchObject({ action: "Deleted documents", details: { documentIds: [documentId] } });
  expect(JSON.stringify(events)).not.toContain("Jane");
});

test("a download has each matching entry once, with people's text as text, and is logged itself", async () => {
  const entry = { kind: "view", action: "Viewed a document", actor: "=1+1", project: "Old, and “odd”" };
  const on = (time: string, count: number) => Array.from({ length: count }, () => ({ ...entry, at: new Date(time) }));
  await db().auditEvent.createMany({
    data: [...on("2020-03-01T00:00Z", 1), ...on("2020-03-02T23:59Z", 1500), ...on("2020-03-03T00:00Z", 1)],
  });
  const rows = await downloaded({ from: "2020-03-01", to: "2020-03-02" });
  expect(rows).toHaveLength(1501);
  expect(rows[0]).toMatchObject({ time: "2020-03-02T23:59:00.000Z", actor: "'=1+1", project: entry.project });
  expect((await listed({ kind: "export" })).at(-1).action).toBe("Downloaded the audit log");
});
