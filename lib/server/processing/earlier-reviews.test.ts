import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { changesTo } from "@/lib/labels/changes";
import { withDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";

const schema = { task: "extraction", fields: ["vendor", "code"].map((id) => ({ id, name: id, kind: "text" })) };
const label = {
  "/vendor": { state: "confirmed", origin: "person", value: "Larch Ltd" },
  "/code": { state: "drafted", origin: "draft", value: "K1" },
};
const doubts = Object.keys(label).map((place) => ({ place, pointer: place, reasons: [] }));
const json = (value: unknown) => `'${JSON.stringify(value)}'`;

/** A half-done review as the first release stored it: as the label of a tuning document. */
const STORED = [
  `INSERT INTO "Project" (id, name, schema) VALUES ('p', 'Old', ${json({ ...schema, classes: [] })})`,
  `INSERT INTO "Config" (id, "projectId", number, yaml, author, reason) VALUES ('c', 'p', 1, ${json({ schema })}, 'person', '')`,
  `INSERT INTO "Batch" (id, "projectId", "configId", threshold, "spendLimit", sender) VALUES ('b', 'p', 'c', 0.9, 10, 'Key')`,
  `INSERT INTO "Document" (id, "projectId", name, hash, pages, split, label, revision, progress)
   VALUES ('d', 'p', 'processed/a.pdf', '${"a".repeat(64)}', 1, 'eval', ${json(label)}, 1, 'started')`,
  `INSERT INTO "LabelRevision" ("documentId", number, changes) VALUES ('d', 1, ${json(changesTo({}, label))})`,
  `INSERT INTO "Job" (id, "projectId", "batchId", position, name, hash, status, "values", doubts, review, "documentId", corrected)
   VALUES ('j', 'p', 'b', 1, 'a.pdf', '${"a".repeat(64)}', 'done', ${json({ vendor: "Lurch", code: "K1" })}, ${json(doubts)},
     'waiting', 'd', ${json({ vendor: "Larch Ltd", code: "K1" })})`,
];

test("a review that the first release stored goes on where it was, and its document stays in the tuning set", async () => {
  const home = await mkdtemp(path.join(tmpdir(), "doctune-test-"));
  onTestFinished(() => rm(home, { recursive: true, force: true }));
  process.env.DOCTUNE_HOME = home;
  await withDatabase(
    async () => {
      for (const statement of STORED) await db().$executeRawUnsafe(statement);
    },
    { migrations: 4 },
  );

  await withDatabase(async () => {
    const as = (name: keyof typeof operations, input = {}) =>
      operations[name](systemActor, { projectId: "p", ...input });
    const { documentId, keptId } = await as("openReview", { jobId: "j" });
    expect([keptId, (await as("getHistory", { documentId })).length]).toEqual(["d", 1]);
    const code = { state: "confirmed", origin: "person", value: "007" };
    await as("saveLabel", { documentId, changes: changesTo(label, { "/code": code }) });
    expect((await as("getBatch", { batchId: "b" })).results).toMatchObject([
      { review: "reviewed", values: { vendor: "Larch Ltd", code: "007" } },
    ]);
    await as("deleteBatch", { batchId: "b" });
    expect(await db().document.findMany()).toMatchObject([
      { id: "d", split: "eval", label: { ...label, "/code": code } },
    ]);
  });
});
