import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { vi } from "vitest";
import { draftConfig } from "@/lib/server/configs/draft-config";
import { db } from "@/lib/server/db";
import { importFolder } from "@/lib/server/imports/import-folder";
import { uploadFile } from "@/lib/server/imports/upload-file";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { createActor } from "./database";
import type { Received } from "./model-server";
import { writeTextPdf } from "./text-pdf";
import { orderLines } from "./traces";

export const until = <Result>(isSo: () => Result | Promise<Result>) => vi.waitUntil(isSo, { timeout: 100_000 });

export const evaluated = () =>
  until(async () => (await db().evaluationRequest.count({ where: { failure: null } })) === 0);

export const readOrder = ({ last }: Received) => ({
  json: { vendor: last.match(/\w+ Holdings/g).at(-1), code: last.match(/K\d{5}/g).at(-1) },
});

async function* streamOf<Item>(...items: Item[]) {
  yield* items;
}

/** A project of the orders in `folder`, with what its admin does in it. */
export async function ordersProject(folder: string) {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Orders" });
  const admin = await createActor({ projectId });
  await importFolder(folder, { projectId });
  const as = (name: keyof typeof operations, input = {}) => operations[name](admin, { projectId, ...input });
  let sent = 100;

  return {
    ...{ projectId, admin, as },
    async writeConfig(extract: object): Promise<string> {
      const { schema } = await draftConfig(admin, { projectId });
      return (await as("createConfig", { yaml: JSON.stringify({ schema, extract }) })).id;
    },
    async approve(configId: string) {
      await as("approveConfig", { configId, seen: (await as("getApprovalChecks", { configId })).seen, note: "Test" });
    },
    async upload(name: string, bytes: Uint8Array): Promise<string> {
      const { id: importId } = await as("startImport");
      await uploadFile(admin, { projectId, importId, name, bytes: bytes.length, content: streamOf(bytes) });
      await as("submitImport", { importId });
      return importId;
    },
    /** Sends new orders as a batch. `done` waits for their results. */
    async send(count = 1, vendor = "Larch") {
      const files = [];
      for (let index = 0; index < count; index++) {
        const { path } = await writeTextPdf(dirname(folder), [orderLines(vendor, sent++)]);
        files.push({ name: `${index}.pdf`, content: streamOf(await readFile(path)) });
      }
      const where = await submitBatch(admin, { projectId, files: streamOf(...files) });
      const jobs = () => db().job.findMany({ where, orderBy: { position: "asc" } });
      const done = () =>
        until(async () => (await db().job.count({ where: { ...where, status: "queued" } })) === 0).then(jobs);
      return { ...where, done };
    },
  };
}
export type OrdersProject = Awaited<ReturnType<typeof ordersProject>>;
