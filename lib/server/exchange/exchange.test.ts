import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, it } from "vitest";
import yauzl from "yauzl";
import { writeSheets } from "@/lib/exchange/write-sheet";
import { hashBytes } from "@/lib/hash";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { systemActor } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { saveSchema } from "@/lib/server/projects/save-schema";
import { storedProject } from "@/lib/server/store/projects";
import { useDatabase } from "@/test/database";
import { hasLibreOffice } from "@/test/services";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { exportLabels } from "./export-labels";
import { importLabelFile } from "./import-label-file";

useDatabase();

async function projectFrom(files: Record<string, Buffer | string | object>) {
  const { id: projectId } = await createProject(systemActor, { name: "Orders" });
  for (const [name, data] of Object.entries(files)) {
    const file = homePath("in", projectId, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, Buffer.isBuffer(data) || typeof data === "string" ? data : JSON.stringify(data));
  }
  return { projectId, ...(await importFolder(homePath("in", projectId), { projectId })) };
}

const recordsOf = async (projectId: string) =>
  JSON.parse((await exportLabels(systemActor, { projectId, format: "json" })).body);

const applyFile = (projectId: string, name: string, content: Uint8Array | string, apply = true) =>
  importLabelFile(systemActor, { projectId, name, base64: Buffer.from(content).toString("base64"), apply });

it("exports a folder that imports again with its labels, split and segments", async () => {
  const [a, b] = await Promise.all([tinyOrder(1), tinyOrder(2)]);
  const { projectId } = await projectFrom({
    "schema.json": ORDER_SCHEMA,
    "eval/a.pdf": a.bytes,
    "eval/a.json": a.label,
    "test/b.pdf": b.bytes,
    "labels.csv": "file;segment;customer\nb.pdf;North;Birch Garage",
  });
  await applyFile(projectId, "labels.csv", "file,date\nb.pdf,(illegible)");
  const { body } = await exportLabels(systemActor, { projectId, format: "zip" });
  const zip = await yauzl.fromBufferPromise(await buffer(body));
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  const copy = await projectFrom(files);

  expect(await recordsOf(copy.projectId)).toEqual([
    { document: "eval/a.pdf", values: a.label },
    { document: "test/b.pdf", segment: "North", values: { customer: "Birch Garage" }, illegible: ["/date"] },
  ]);
  expect(await db().document.count({ where: { projectId: copy.projectId, split: "test" } })).toBe(1);
});

it("changes nothing in a preview, and nothing while a date is ambiguous", async () => {
  const { projectId } = await projectFrom({ "schema.json": ORDER_SCHEMA, "a.pdf": (await tinyOrder(1)).bytes });
  const file = { projectId, name: "labels.csv", base64: btoa("file,date,customer\na.pdf,03/04/2024,Ash\nz.pdf,,Elm") };
  expect((await importLabelFile(systemActor, file)).rows.map(({ document }) => document)).toEqual(["a.pdf", null]);
  await expect(importLabelFile(systemActor, { ...file, apply: true })).rejects.toThrow("could mean");
  expect(await recordsOf(projectId)).toEqual([]);
});

it.each(["csv", "xlsx", "jsonl"])(
  "carries two files of one name, and what is illegible, through %s",
  async (format) => {
    const [first, second] = await Promise.all([tinyOrder(1), tinyOrder(2)]);
    const twoOfOneName = async (schema = {}) => {
      const { projectId } = await projectFrom({ ...schema, "1/scan.pdf": first.bytes, "2/scan.pdf": second.bytes });
      return projectId;
    };
    const source = await twoOfOneName({ "schema.json": ORDER_SCHEMA });
    const records = [
      { document: "1/scan.pdf", values: { customer: "Ash" }, illegible: ["/date"] },
      { document: "2/scan.pdf", values: { customer: "Elm", date: "2024-03-29" } },
    ];
    await applyFile(source, "labels.json", JSON.stringify(records));
    const copy = await twoOfOneName();
    await db().document.updateMany({ where: { projectId: { in: [source, copy] } }, data: { name: "scan.pdf" } });

    const { name, body } = await exportLabels(systemActor, { projectId: source, format });
    await applyFile(copy, name, body);
    const copied = await recordsOf(copy);
    expect(copied).toHaveLength(2);
    expect(copied).toEqual(expect.arrayContaining(await recordsOf(source)));
    expect(copied).toContainEqual({ ...records[0], document: "scan.pdf", sha256: hashBytes(first.bytes) });
  },
);

it.each(["INV-7", "INV-8"])("takes the Excel invoice %s for a document, and not for labels", async (number) => {
  const rows = [
    ["Birch Garage", "Main Street 1"],
    ["Invoice", number],
    ["Bolts", 12],
    ["Nuts", 30],
    ["Total", 42],
  ];
  const { projectId, files } = await projectFrom({
    "INV-7.pdf": (await tinyOrder(1)).bytes,
    "invoice.xlsx": Buffer.from(await writeSheets({ format: "xlsx", sheets: [{ name: "Invoice", rows }] })),
  });
  expect(files).toContainEqual(
    hasLibreOffice
      ? { name: "invoice.xlsx", outcome: "imported", message: null }
      : { name: "invoice.xlsx", outcome: "refused", message: expect.stringContaining("Install LibreOffice") },
  );
  expect((await storedProject(projectId)).schema.fields).toEqual([]);
});

it("takes no fields from labels of documents that the project does not have", async () => {
  const { projectId } = await projectFrom({ "a.pdf": (await tinyOrder(1)).bytes, "labels.csv": "file,total\nz.pdf,5" });
  expect((await storedProject(projectId)).schema.fields).toEqual([]);
});

it("counts only the values that go in, and names those that they replace", async () => {
  const { projectId } = await projectFrom({ "schema.json": ORDER_SCHEMA, "a.pdf": (await tinyOrder(1)).bytes });
  const csv = "file,customer,date\na.pdf,Ash,2024-03-29";
  expect((await applyFile(projectId, "labels.csv", csv)).rows).toMatchObject([{ values: 2, replaced: [] }]);
  expect((await applyFile(projectId, "labels.csv", csv)).rows).toMatchObject([{ values: 0, changed: 0 }]);
  expect((await applyFile(projectId, "labels.csv", csv.replace("Ash", "Elm"), false)).rows).toMatchObject([
    { values: 1, replaced: [{ field: "customer", before: "“Ash”", after: "“Elm”" }] },
  ]);
});

it("reads a test set of the AWS accelerator", async () => {
  const result = (type, pages, fields) => ({
    document_class: { type },
    split_document: { page_indices: pages },
    inference_result: fields,
  });
  const { projectId, files } = await projectFrom({
    "input/a.pdf": (await tinyOrder(1, 3)).bytes,
    "baseline/a.pdf/sections/1/result.json": result("order", [0], { customer: "Ash" }),
    "baseline/a.pdf/sections/2/result.json": result("terms", [1, 2], {}),
  });
  expect(files.map(({ outcome }) => outcome)).toEqual(["imported", "imported", "imported"]);
  expect((await recordsOf(projectId))[0].values.sections).toEqual([
    { class: "order", pages: [1], fields: { customer: "Ash" } },
    { class: "terms", pages: [2, 3], fields: {} },
  ]);
});

it("keeps labels through a rename, converts those that fit a new kind, and reopens the rest", async () => {
  const label = { who: "Ash", sum: "1,200.50", when: "soon" };
  const { projectId } = await projectFrom({ "a.pdf": (await tinyOrder(1)).bytes, "a.json": label });
  const { schema: before } = await storedProject(projectId);
  const [who, sum, when] = before.fields;
  const fields = [
    { ...who, name: "customer" },
    { ...sum, kind: "amount", type: "number" },
    { ...when, kind: "date", format: "date" },
  ];
  expect(await saveSchema(systemActor, { projectId, before, schema: { ...before, fields } })).toEqual({ reopened: 1 });
  expect((await recordsOf(projectId))[0].values).toEqual({ customer: "Ash", sum: 1200.5 });
  await expect(saveSchema(systemActor, { projectId, before, schema: { ...before, fields: [who] } })).rejects.toThrow(
    "Someone else",
  );
});
