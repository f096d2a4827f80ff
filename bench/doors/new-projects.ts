import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { chunk } from "es-toolkit";
import { bound } from "@/bench/bound";
import { importInto, until } from "@/bench/session";
import { formatCount } from "@/lib/format";
import { db } from "@/lib/server/db";
import { type File, type Part, sending } from "./site";

export const proposals: Part = async ({ site, size, time }) => {
  const { id: projectId } = await site.call("createProject", { name: "Proposals" });
  const groups = chunk(await site.newFiles(8 * size.invoicesBound), size.invoicesBound);
  const files = groups.map(async (group): Promise<File> => [group[0][0], await bound(group.map(([, pdf]) => pdf))]);
  await importInto(site, projectId, await Promise.all(files));
  await time("Proposing fields", "web", `8 files of ${formatCount(size.invoicesBound, "invoice")}`, () =>
    site.call("proposeFields", { projectId }),
  );
};

/** One project labels, imports and processes while another sends a batch of scanned receipts. */
export const besideScans: Part = async ({ site, size, time, corpora }) => {
  const { call, projectId } = site;
  const [imported, single] = [await site.newFiles(5), await site.newFiles(1)];
  const { schema } = await call("getProject", { projectId });
  const { id: labelling } = await call("createProject", { name: "Labelling" });
  const { id: scanning } = await call("createProject", { name: "Scans" });
  for (const id of [labelling, scanning])
    await call("saveSchema", { projectId: id, before: (await call("getProject", { projectId: id })).schema, schema });
  const { id: configId } = await call("createConfig", { projectId: scanning, yaml: JSON.stringify({ schema }) });
  await call("approveConfig", { projectId: scanning, configId, seen: 0, note: "For a benchmark" });

  const folder = join(corpora, "sroie-receipts", "eval");
  const names = (await readdir(folder)).filter((name) => !name.endsWith(".json")).slice(0, size.scans);
  const { id: batchId } = await call("startBatch", { projectId: scanning });
  for (const name of names) {
    const data = await readFile(join(folder, name));
    await site.client.put(`/api/projects/${scanning}/batches/${batchId}/files`, { params: { name }, data });
  }
  const input = `beside ${formatCount(size.scans, "scan")}`;
  await time("One document", "API", input, () => site.api("documents", sending(single)));
  await time("Importing 5 documents", "web", input, () => importInto(site, labelling, imported));
  const { id: documentId } = await db().document.findFirstOrThrow({ where: { projectId: labelling } });
  await time("Their first draft", "web", input, () =>
    until(async () => !(await call("getReview", { projectId: labelling, documentId })).isDrafting),
  );
  await time("What was then left of the scans", "worker", input, () =>
    call("getBatch", { projectId: scanning, batchId, wait: 300 }),
  );
};
