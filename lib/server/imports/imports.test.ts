import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, truncate, writeFile } from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { countBy, range } from "es-toolkit";
import sharp from "sharp";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { changesTo } from "@/lib/labels/changes";
import { db } from "@/lib/server/db";
import { deleteDocuments } from "@/lib/server/documents/delete-documents";
import { listDocuments } from "@/lib/server/documents/list-documents";
import { moveDocuments } from "@/lib/server/documents/move-documents";
import { cacheDir, homePath } from "@/lib/server/home";
import { zipOf } from "@/lib/server/http/download";
import { getReview } from "@/lib/server/labels/get-review";
import { saveLabel } from "@/lib/server/labels/save-label";
import { systemActor as admin } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { compareSnapshots } from "@/lib/server/snapshots/compare-snapshots";
import { loadSnapshot } from "@/lib/server/store/load-snapshot";
import { stagedPath } from "@/lib/server/store/staging";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { pdfSaying } from "@/test/awkward-files";
import { useDatabase } from "@/test/database";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { withCrashMark } from "./crash-marks";
import { importProcessor } from "./execute-import";
import { getImport } from "./get-import";
import { importFolder } from "./import-folder";
import { startImport } from "./start-import";
import { submitImport } from "./submit-import";
import { uploadFile } from "./upload-file";

useDatabase();

const bytesOf = (content) =>
  Buffer.isBuffer(content) ? content : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
const newProject = async () => (await createProject(admin, { name: "Orders" })).id;
const documentsOf = (projectId) => db().document.findMany({ where: { projectId }, orderBy: { name: "asc" } });
const truthOf = async (projectId) => {
  const { documents } = await loadSnapshot((await takeSnapshot(projectId)).id);
  return Object.fromEntries(documents.map(({ name, truth }) => [name, truth]));
};

async function orders(indexes, folder = "") {
  const files = {};
  for (const index of indexes) {
    const { bytes, label } = await tinyOrder(index);
    Object.assign(files, { [`${folder}${index}.pdf`]: bytes, [`${folder}${index}.json`]: label });
  }
  return files;
}

async function drop(projectId, files) {
  const folder = await mkdtemp(homePath("dropped-"));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), bytesOf(content));
  }
  const result = await importFolder(folder, { projectId });
  return {
    ...result,
    said: Object.fromEntries(result.files.flatMap(({ name, message }) => (message ? [[name, message]] : []))),
  };
}

/** Imports files as they come from a browser. `onStaged` sees each before the work begins. */
async function imported(projectId, files, onStaged = async (_) => {}) {
  const ids = { projectId, importId: (await startImport(admin, { projectId })).id };
  for (const [name, content] of Object.entries(files))
    await uploadFile(admin, { ...ids, name, bytes: content.length, content: [content] });
  for (const file of await db().importFile.findMany({ where: { importId: ids.importId } })) await onStaged(file);
  await submitImport(admin, ids);
  await importProcessor.process(ids);
  return getImport(admin, ids);
}

test("each bad file gets its reason, and the rest go in", async () => {
  const projectId = await newProject();
  const good = await orders([1, 2]);
  const picture = sharp({ create: { width: 60, height: 80, channels: 3, background: "white", pageHeight: 40 } });
  const { added, said, notes } = await drop(projectId, {
    ...good,
    "1.json": `\uFEFF${JSON.stringify(good["1.json"])}`,
    "2.json": '{"customer": "A",}',
    "fax.tiff": await picture.clone().tiff().toBuffer(),
    "photo.WEBP": await picture.clone().webp().toBuffer(),
    "labels/PHOTO.webp.json": { customer: "Elm" },
    "other/1.pdf": good["1.pdf"].subarray(0, 200),
    "other/1.json": { customer: "Not of 1.pdf" },
    "empty.png": "",
    "notes.txt": "Remember the milk",
    "stray.json": {},
    ".DS_Store": "x",
  });
  expect(added).toBe(4);
  expect(said).toEqual({
    "2.json": expect.stringContaining("not valid JSON"),
    "other/1.pdf": expect.stringMatching(/damaged/),
    "other/1.json": "The document of these labels was not imported.",
    "empty.png": "This file is empty.",
    "notes.txt": expect.stringContaining("not a PDF or an image"),
    "stray.json": expect.stringContaining("No document has this name"),
  });
  expect(notes).toEqual([
    expect.stringContaining("worked out from the labels"),
    expect.stringContaining("1 document has labels for only some"),
  ]);
  expect(await truthOf(projectId)).toEqual({ "1.pdf": good["1.json"], "photo.WEBP": { customer: "Elm" } });
  expect((await documentsOf(projectId)).find(({ name }) => name === "fax.tiff").pages).toBe(2);
});

test("a ZIP from a Mac is uploaded, unpacked and cleared away", async () => {
  const projectId = await newProject();
  const { bytes, label } = await tinyOrder(3);
  const inside = {
    "Cafe\u0301/a.pdf": bytes,
    "Cafe\u0301/a.json": label,
    "__MACOSX/Cafe\u0301/._a.pdf": "x",
    "schema.json": ORDER_SCHEMA,
  };
  const zip = await buffer(
    zipOf(Object.entries(inside).map(([name, content]) => ({ path: name, bytes: bytesOf(content) }))),
  );
  // A Mac leaves out the flag that says that names are UTF-8.
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1)) zip[at + 9] &= ~0x08;

  const ids = { projectId, importId: (await startImport(admin, { projectId })).id };
  const upload = (name, content, size = content.length) =>
    uploadFile(admin, { ...ids, name, bytes: size, content: [content] });
  await upload("../../Archive.zip", zip);
  await upload("cut.zip", zip.subarray(0, 300));
  await expect(upload("huge.pdf", bytes, 2 ** 30)).rejects.toThrow("limit of 200 MB");
  await expect(upload("understated.json", Buffer.alloc(21 * 2 ** 20), 10)).rejects.toThrow("limit of 20 MB");
  await submitImport(admin, ids);
  await importProcessor.process(ids);
  await importProcessor.process(ids);

  const { status, counts, files } = await getImport(admin, ids);
  expect({ status, counts }).toEqual({
    status: "finished",
    counts: { waiting: 0, imported: 3, skipped: 0, refused: 1 },
  });
  expect(files[0]).toMatchObject({ name: "cut.zip", message: "This ZIP is damaged or cut short." });
  expect(await truthOf(projectId)).toEqual({ "Archive.zip/Caf\u00e9/a.pdf": label });
  expect(await readdir(homePath("imports"))).toEqual([]);
});

test("a ZIP's damaged part is refused by name, and two parts of one name both go in", async () => {
  const projectId = await newProject();
  const zip = new ZipFile();
  for (const [name, text] of [
    ["a.pdf", "First"],
    ["a.pdf", "Second"],
    ["b.pdf", "Third"],
  ])
    zip.addBuffer(pdfSaying(text), name, { compress: false });
  zip.end();
  const bytes = await buffer(zip.outputStream);
  bytes[bytes.lastIndexOf("Helvetica")]++;
  const { files } = await imported(projectId, { "in.zip": bytes });
  expect(files.map(({ name, message }) => [name, message]).sort()).toEqual([
    ["in.zip/2/a.pdf", null],
    ["in.zip/a.pdf", null],
    ["in.zip/b.pdf", "This part of the ZIP is damaged or cut short."],
  ]);
});

test("a file that was in hand at three crashes of the worker is refused, and one that was at fewer goes in", async () => {
  const { files } = await imported(
    await newProject(),
    { "2.pdf": pdfSaying("A"), "3.pdf": pdfSaying("B") },
    async ({ id, importId, name }) => {
      for (const _ of range(Number.parseInt(name, 10)))
        await new Promise<void>((inHand) => withCrashMark(stagedPath(importId, id), () => new Promise(() => inHand())));
    },
  );
  expect(files).toEqual([
    { name: "3.pdf", outcome: "refused", message: expect.stringContaining("crashed each time") },
    { name: "2.pdf", outcome: "imported", message: null },
  ]);
});

test("an import is refused past the limits on its files and on its labels together", async () => {
  const projectId = await newProject();
  const folder = await mkdtemp(homePath("dropped-"));
  for (const index of range(11)) {
    await writeFile(path.join(folder, `${index}.json`), "");
    await truncate(path.join(folder, `${index}.json`), 20 * 2 ** 20);
  }
  await expect(importFolder(folder, { projectId })).rejects.toThrow("up to 200 MB of labels");

  const zip = new ZipFile();
  for (const index of range(25_001)) zip.addBuffer(Buffer.alloc(0), `${index}.pdf`, { compress: false });
  zip.end();
  const { files } = await imported(projectId, { "many.zip": await buffer(zip.outputStream) });
  expect(files).toMatchObject([{ name: "many.zip", message: expect.stringContaining("up to 25,000 files") }]);
});

test("folders give the split, with a warning, and a copy on each side is named", async () => {
  const projectId = await newProject();
  const { notes } = await drop(projectId, { ...(await orders([4, 5], "eval/")), ...(await orders([5, 6], "test/")) });
  expect((await documentsOf(projectId)).map(({ split }) => split)).toEqual(["eval", "eval", "test", "test"]);
  expect(notes.join(" ")).toMatch(/folders gave the split.*1 document has a copy on each side/);

  const [, original] = await documentsOf(projectId);
  expect(await moveDocuments(admin, { projectId, documentIds: [original.id], split: "eval" })).toEqual({
    moved: 1,
    copies: 1,
  });
});

test("a second batch is split without moving the first, and repeats add nothing", async () => {
  const projectId = await newProject();
  await drop(projectId, await orders(range(100, 130), "test/"));
  const { added } = await drop(projectId, await orders(range(125, 145)));
  expect(added).toBe(15);
  expect(countBy(await documentsOf(projectId), ({ name, split }) => `${name.startsWith("test/")} ${split}`)).toEqual({
    "true eval": 30,
    "false test": 15,
  });
  const list = await listDocuments(admin, { projectId, filter: { search: "14", split: "test" } });
  expect(list.matching).toBe(5);
  expect((await listDocuments(admin, { projectId, filter: { search: "%" } })).matching).toBe(0);
});

test("a snapshot is reused until the truth changes, and is marked when a document goes", async () => {
  const projectId = await newProject();
  const files = await orders([7, 8]);
  await drop(projectId, files);
  const first = await takeSnapshot(projectId);
  expect(await takeSnapshot(projectId)).toEqual(first);

  const [corrected, doomed] = await documentsOf(projectId);
  const ids = { projectId, documentId: corrected.id };
  const entry = { state: "confirmed", value: "Corrected", origin: "person" };
  await saveLabel(admin, { ...ids, changes: changesTo((await getReview(admin, ids)).label, { "/customer": entry }) });
  expect((await drop(projectId, files)).said["7.json"]).toBe("Kept 1 value that someone had set in the reviewer.");
  expect((await takeSnapshot(projectId)).number).toBe(2);
  expect((await compareSnapshots(admin, { projectId, from: 1, to: 2 })).changes).toMatchObject([
    { name: "7.pdf", field: "Customer", before: files["7.json"].customer, after: "Corrected" },
  ]);

  const traces = () =>
    [homePath("files"), cacheDir()].map((root) => existsSync(path.join(root, doomed.hash.slice(0, 2), doomed.hash)));
  expect(traces()).toEqual([true, true]);
  await deleteDocuments(admin, { projectId, documentIds: [doomed.id] });
  expect(traces()).toEqual([false, false]);
  expect(await loadSnapshot(first.id)).toMatchObject({ deletedDocuments: 1, documents: [{ truth: files["7.json"] }] });
});
