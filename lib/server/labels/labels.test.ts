import { mkdtemp, writeFile } from "node:fs/promises";
import path from "node:path";
import { omit } from "es-toolkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { changesTo } from "@/lib/labels/changes";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import * as threads from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { findLayouts } from "@/lib/server/documents/find-layouts";
import { moveDocuments } from "@/lib/server/documents/move-documents";
import { fixValue } from "@/lib/server/health/fix-value";
import { homePath } from "@/lib/server/home";
import { importFiles } from "@/lib/server/imports/import-files";
import { saveEndpoint } from "@/lib/server/model-endpoints/save-endpoint";
import { systemActor as admin } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { saveSchema } from "@/lib/server/projects/save-schema";
import { updateProject } from "@/lib/server/projects/update-project";
import { answerQuestion } from "@/lib/server/questions/answer-question";
import { askQuestion } from "@/lib/server/questions/ask-question";
import { domainNotes } from "@/lib/server/store/domain-notes";
import { withProjectLocked } from "@/lib/server/store/projects";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { createActor, useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { tinyOrder } from "@/test/tiny-order";
import { draftWithModel } from "./draft-with-model";
import { draftProcessor } from "./execute-drafting";
import { findStart } from "./find-start";
import { getHistory } from "./get-history";
import { getQueue } from "./get-queue";
import { getReview } from "./get-review";
import { releaseLease, takeLease } from "./lease";
import { saveLabel } from "./save-label";

useDatabase();

/** Its name says nothing, so only labels can teach where it is. */
const schema = fromJsonSchema({ properties: { zq: { type: "string" } } });
const entry = (value) => ({ state: "confirmed", value, origin: "person" });

/** Documents by split and label; returns the ids of each. */
async function projectOf(documents) {
  const { id: projectId } = await createProject(admin, { name: "Orders", schema });
  const folder = await mkdtemp(homePath("dropped-"));
  const files = [];
  for (const [index, [split, field]] of documents.entries()) {
    const { bytes, label } = await tinyOrder(index);
    for (const [ending, content] of [
      ["pdf", bytes],
      ...(field ? [["json", JSON.stringify({ zq: label[field] })]] : []),
    ]) {
      files.push({ name: `${index}/${split}/order.${ending}`, path: path.join(folder, `${index}.${ending}`) });
      await writeFile(files.at(-1).path, content);
    }
  }
  await importFiles(files, { projectId });
  return (await db().document.findMany({ where: { projectId }, orderBy: { name: "asc" } })).map(({ id }) => ({
    projectId,
    documentId: id,
  }));
}

async function draftOf(ids) {
  const { truthVersion: version } = await db().project.findUnique({ where: { id: ids.projectId } });
  await draftProcessor.process({ projectId: ids.projectId, version });
  if ((await getReview(admin, ids)).isDrafting) await draftProcessor.process({ ...ids, version });
  return (await getReview(admin, ids)).draft["/zq"];
}

test("a project can be changed while its layouts wait for a thread, and they are then found again", async () => {
  const [{ projectId, documentId }] = await projectOf([["eval"], ["eval"], ["eval"]]);
  await db().document.updateMany({ where: { projectId }, data: { layout: null } });
  const real = threads.compute();
  const groupLayouts = vi.fn(real.groupLayouts).mockImplementationOnce(async (sketches) => {
    await db().document.update({ where: { id: documentId }, data: { split: "test" } });
    await withProjectLocked(projectId, async () => {});
    return sketches.map(() => 99);
  });
  const compute = vi.spyOn(threads, "compute").mockReturnValue({ groupLayouts });
  onTestFinished(() => compute.mockRestore());
  await db().document.update({ where: { id: documentId }, data: { createdAt: new Date(0) } });

  await findLayouts(projectId);
  expect(groupLayouts).toHaveBeenCalledTimes(2);
  const layouts = (await db().document.findMany({ where: { projectId } })).map(({ layout }) => layout);
  expect(layouts.filter((layout) => layout === null || layout === 99)).toEqual([]);
});

test("of two edits to one field, one stands and the other is kept for both to see", async () => {
  const [ids] = await projectOf([["eval"]]);
  const people = await Promise.all(
    ["labeller", "analyst"].map((role) => createActor({ projectId: ids.projectId, role })),
  );
  const save = (index) => saveLabel(people[index], { ...ids, changes: changesTo({}, { "/zq": entry(`by ${index}`) }) });
  await Promise.all([save(0), save(1)]);

  const { label, conflicts } = await getReview(people[0], ids);
  expect([label["/zq"].value, conflicts[0].setAside.value].sort()).toEqual(["by 0", "by 1"]);
  expect([conflicts[0].savedBy, conflicts[0].setAsideBy].sort()).toEqual(["Test analyst", "Test labeller"]);

  await saveLabel(people[0], { ...ids, changes: [], resolved: ["/zq"] });
  expect((await getReview(admin, ids)).conflicts).toEqual([]);
  expect((await getHistory(admin, ids)).map(({ changes }) => changes[0].after.value).sort()).toEqual(["by 0", "by 1"]);
});

test("one tab edits a document at a time, and what another sends is set aside", async () => {
  const [ids, spare] = await projectOf([["eval"], ["eval"]]);
  const { projectId } = ids;
  const [ann, bob] = [await createActor({ projectId, role: "labeller" }), await createActor({ projectId })];
  const take = async (actor, tab, takeOver = false) => (await takeLease(actor, { ...ids, tab, takeOver })).isHeld;
  const save = (actor, tab, value) =>
    saveLabel(actor, { ...ids, tab, changes: changesTo({}, { "/zq": entry(value) }) });

  expect((await Promise.all(["a", "b", "c"].map((tab) => take(bob, tab)))).sort()).toEqual([false, false, true]);
  expect(await take(ann, "one", true)).toBe(true);
  expect([await take(ann, "one"), await take(ann, "two"), await take(bob, "one")]).toEqual([true, false, false]);
  expect((await save(ann, "two", "Other tab")).holder).toEqual({ name: "Test labeller", isYou: true });
  expect((await save(bob, undefined, "No tab")).holder).toEqual({ name: "Test labeller", isYou: false });
  expect(await getReview(ann, { ...ids, tab: "one" })).toMatchObject({ holder: null, progress: "unlabelled" });
  expect((await getHistory(ann, ids)).map(({ changes }) => changes[0].after.value)).toEqual(["No tab", "Other tab"]);

  expect((await findStart(ann, { projectId })).first.id).toBe(ids.documentId);
  expect((await findStart(bob, { projectId })).first.id).toBe(spare.documentId);
  expect(await getQueue(ann, { projectId, split: "eval", tab: "two" })).toMatchObject({ open: 1, withOthers: 1 });

  await releaseLease(bob, { ...ids, tab: "one" });
  expect(await take(bob, "one")).toBe(false);
  await db().documentLease.update({ where: { documentId: ids.documentId }, data: { heldUntil: new Date(0) } });
  expect(await take(bob, "one")).toBe(true);
  await releaseLease(bob, { ...ids, tab: "one" });
  expect(await save(ann, "two", "Free")).toMatchObject({ holder: null });
  expect((await getReview(bob, ids)).label["/zq"].value).toBe("Free");
});

test("a save against other fields is refused, and so is any value that does not fit its field", async () => {
  const [ids] = await projectOf([["eval"]]);
  const { fieldsVersion } = await getReview(admin, ids);
  const asNumber = fromJsonSchema({ properties: { zq: { type: "number" } } });
  await saveSchema(admin, { projectId: ids.projectId, before: schema, schema: asNumber });

  const changes = changesTo({}, { "/zq": entry("AB-12") });
  await expect(saveLabel(admin, { ...ids, changes, fieldsVersion })).rejects.toThrow("fields have changed");
  await expect(saveLabel(admin, { ...ids, changes })).rejects.toThrow("does not fit");
  expect((await getReview(admin, ids)).revision).toBe(0);
});

test("a fix from label health leaves no trace when it is stale or someone has the document open", async () => {
  const [ids] = await projectOf([["eval", "customer"]]);
  const { label, revision } = await getReview(admin, ids);
  const fix = (before) => fixValue(admin, { ...ids, change: { place: "/zq", before, after: entry("Fixed") } });
  const ann = await createActor({ projectId: ids.projectId });

  await expect(fix(entry("Stale"))).rejects.toThrow("changed since the check");
  await takeLease(ann, { ...ids, tab: "one" });
  await expect(fix(label["/zq"])).rejects.toThrow("Test admin has this document open");
  expect(await getReview(admin, ids)).toMatchObject({ label, revision, conflicts: [] });

  await releaseLease(ann, { ...ids, tab: "one" });
  await fix(label["/zq"]);
  expect((await getReview(admin, ids)).label["/zq"].value).toBe("Fixed");
});

test("confirming a value answers the question about it, and typing does not", async () => {
  const [ids] = await projectOf([["eval"]]);
  await askQuestion(admin, { ...ids, place: "/zq", text: "Who?" });
  async function answerAfter(state) {
    const { label } = await getReview(admin, ids);
    await saveLabel(admin, { ...ids, changes: changesTo(label, { "/zq": { ...entry("Elm"), state } }) });
    return (await getReview(admin, ids)).questions[0].answer;
  }
  expect(await answerAfter("unclear")).toBeNull();
  expect(await answerAfter("confirmed")).toBe("Settled as “Elm”.");
});

test("a save that is sent twice counts once, and only from those who may label this project", async () => {
  const [[ids], [other]] = [await projectOf([["eval"]]), await projectOf([["eval"]])];
  const changes = changesTo({}, { "/zq": entry("A") });
  await saveLabel(admin, { ...ids, changes });
  expect(await saveLabel(admin, { ...ids, changes })).toMatchObject({ revision: 1, conflicts: [] });

  const viewer = await createActor({ projectId: ids.projectId, role: "viewer" });
  await expect(saveLabel(viewer, { ...ids, changes })).rejects.toMatchObject({ code: "forbidden" });
  const outsider = await createActor({ projectId: other.projectId });
  await expect(saveLabel(outsider, { ...ids, projectId: other.projectId, changes })).rejects.toMatchObject({
    code: "not-found",
  });
});

test("drafts learn from confirmed eval documents, and never from test documents", async () => {
  const documents = await projectOf([
    ["eval"],
    ["eval"],
    ["test"],
    ["test", "customer"],
    ["test", "customer"],
    ["test", "customer"],
  ]);
  const [open, teacher, blind] = documents;
  const { label } = await tinyOrder(0);
  expect((await draftOf(open)).value).not.toBe(label.customer);

  await saveLabel(admin, {
    ...teacher,
    changes: changesTo({}, { "/zq": entry((await tinyOrder(1)).label.order_number) }),
  });
  expect(await draftOf(open)).toMatchObject({ state: "drafted", value: label.order_number, source: { page: 1 } });
  expect(
    await db().snapshotDocument.count({
      where: { snapshotId: (await takeSnapshot(open.projectId)).id, documentId: open.documentId },
    }),
  ).toBe(0);

  expect(await draftOf(blind)).toBeUndefined();
  await updateProject(admin, { projectId: blind.projectId, blindTest: false });
  expect((await draftOf(blind)).value).toBe((await tinyOrder(2)).label.order_number);
});

test("a model drafts when asked, sees no test document, and is not drafted over", async () => {
  const server = await startModelServer(() => ({ json: { zq: "Alder Bakery" } }));
  await saveEndpoint(admin, { settings: omit(server.endpoint(), ["key"]), key: "test-key-0123456789" });
  const [open, , held] = await projectOf([["eval"], ["eval", "customer"], ["test", "customer"]]);
  await draftWithModel(admin, { ...open, model: "scripted" });
  await expect(draftWithModel(admin, { ...held, model: "scripted" })).rejects.toThrow("without drafts");
  server.close();

  expect(server.requests).toHaveLength(1);
  expect(server.requests[0].text).toContain("Birch Garage");
  expect(server.requests[0].text).not.toContain("Cedar Clinic");
  expect(await draftOf(open)).toMatchObject({ value: "Alder Bakery", origin: "draft" });
});

test("answers about eval documents become domain notes, and those about test documents never do", async () => {
  const [tuning, held] = await projectOf([
    ["eval", "customer"],
    ["test", "customer"],
  ]);
  const { projectId } = tuning;
  for (const [ids, answer] of [
    [tuning, "The buyer."],
    [held, "A secret."],
  ]) {
    const { id: questionId } = await askQuestion(admin, { ...ids, place: "/zq", text: "Who?" });
    await answerQuestion(admin, { projectId, questionId, answer });
    await expect(answerQuestion(admin, { projectId, questionId, answer: "Late" })).rejects.toThrow(answer);
  }
  await askQuestion(admin, { projectId, text: "Still open?" });
  const notes = ["About zq. Question: Who? Answer: The buyer."];
  expect(await domainNotes(projectId)).toEqual(notes);

  const snapshot = await takeSnapshot(projectId);
  await moveDocuments(admin, { projectId, documentIds: [held.documentId], split: "eval" });
  expect(await domainNotes(projectId, snapshot.id)).toEqual(notes);
});
