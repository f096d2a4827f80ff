import { copyFile, mkdir } from "node:fs/promises";
import { omit } from "es-toolkit";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { startWorkers } from "@/worker/processors";
import { useDatabase } from "./database";
import { type Script, startModelServer } from "./model-server";
import { type OrdersProject, ordersProject } from "./orders-project";
import { writeTextPdf } from "./text-pdf";

useDatabase();

let project: OrdersProject;
beforeAll(async () => {
  for (const [split, line] of [
    ["eval", "Hive keeper: Ann Lee"],
    ["test", "Secret word: Quince"],
  ]) {
    await mkdir(homePath("hives", split), { recursive: true });
    const { path } = await writeTextPdf(homePath(), [[line, "Colony code: HX-204"]]);
    await copyFile(path, homePath("hives", split, `${split}.pdf`));
  }
  project = await ordersProject(homePath("hives"));
});

async function serve(script: Script) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const endpoint = server.endpoint();
  await db().endpoint.deleteMany();
  await operations.saveEndpoint(systemActor, { settings: omit(endpoint, ["key"]), key: endpoint.key });
  return server;
}

test("a model's fields come first, one with an invented example is not ticked, and no test document is read", async () => {
  const field = (name, example) => ({ name, kind: "text", description: "Of the hive.", example });
  const fields = [field("Keeper name", "Ann Lee"), field("queen", "Beatrix")];
  const { requests } = await serve([{ json: { fields, tables: [] } }]);
  const { proposals } = await project.as("proposeFields", { model: "scripted" });
  expect(proposals.slice(0, 2)).toMatchObject([
    { field: { name: "keeper_name" }, examples: ["Ann Lee"], isLikely: true },
    { field: { name: "queen" }, examples: [], isLikely: false },
  ]);
  expect(proposals.flatMap(({ examples }) => examples)).toEqual(["Ann Lee", "Ann", "Lee", "HX-204"]);
  expect(requests[0].text).toContain("Ann Lee");
  expect(requests[0].text).not.toContain("Quince");
});

test("an answer that is no list of fields is reported", async () => {
  await serve([{ text: "Certainly!" }]);
  await expect(project.as("proposeFields", { model: "scripted" })).rejects.toThrow("did not answer with a list");
});

test("with no labels, only a config that learns nothing goes live, with a reason, and it processes documents", async () => {
  const { schema: before } = await project.as("getProject");
  await project.as("saveSchema", {
    before,
    schema: { ...before, fields: [{ id: "a", name: "vendor", kind: "text" }] },
  });
  await expect(project.approve(await project.writeConfig({ method: "learned" }))).rejects.toThrow("learns from labels");
  const configId = await project.writeConfig({ method: "names" });
  await expect(project.as("approveConfig", { configId, seen: 0 })).rejects.toThrow("Say in the note why");
  await project.approve(configId);

  onTestFinished(startWorkers());
  const [job] = await (await project.send()).done();
  expect(job).toMatchObject({ status: "done", values: { vendor: expect.stringContaining("Larch") } });
});
