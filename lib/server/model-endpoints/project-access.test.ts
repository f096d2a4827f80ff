import { readFile } from "node:fs/promises";
import { omit, range } from "es-toolkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { userMessage } from "@/lib/providers/model";
import { knownMigrations } from "@/lib/server/database/migrate";
import { db } from "@/lib/server/db";
import { installedPath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { createActor, useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { environmentFor } from "./environment-for";

useDatabase();

const hello = { messages: [userMessage("Hello")], maxTokens: 2000 };

/** A stored endpoint, where a call costs $0.011, and one from the environment with the model "other". */
async function serve() {
  const server = await startModelServer(() => ({ text: "Yes", delay: 10, usage: { input: 1000, output: 2000 } }));
  const endpoint = server.endpoint();
  const { id } = await operations.saveEndpoint(systemActor, { settings: omit(endpoint, ["key"]), key: endpoint.key });
  vi.stubEnv("OPENAI_BASE_URL", server.url).stubEnv("OPENAI_MODELS", "other");
  onTestFinished(async () => {
    server.close();
    vi.unstubAllEnvs();
    await db().endpoint.deleteMany();
  });
  return { ...server, id };
}

const projectOf = async (maker: Actor) => (await operations.createProject(maker, { name: "Orders" })).id;
const modelsOf = async (projectId: string, account = "run:1") =>
  (await environmentFor({ projectId, account: `${account}:${projectId}`, purpose: "tuning", limit: 100_000 })).models;

test("a project that anyone made calls only what an admin of the installation allows, for as long as they do", async () => {
  const { requests, id } = await serve();
  const owner = await createActor();
  const projectId = await projectOf(owner);
  const offered = async () => (await operations.listModels(owner, { projectId })).models.map(({ name }) => name);
  expect(await offered()).toEqual([]);
  await expect(operations.startRun(owner, { projectId, brief: { optimizer: "agent" } })).rejects.toThrow(
    "This project may not use any model. An admin of this installation can allow it",
  );
  await expect(operations.setModelAccess(owner, { projectId, allEndpoints: true })).rejects.toThrow("Only an admin");

  const [, fromEnvironment] = (await operations.listModelAccess(systemActor, {})).endpoints;
  await operations.setModelAccess(systemActor, { projectId, endpoints: [fromEnvironment.reference] });
  expect(await offered()).toEqual(["other"]);
  const models = await modelsOf(projectId);
  expect(() => models.get("scripted")).toThrow("This project may not use scripted.");
  await models.get().ask(hello);

  await operations.setModelAccess(systemActor, { projectId, endpoints: [id] });
  await expect(models.get().ask(hello)).rejects.toThrow("This project may no longer use");
  const stored = (await modelsOf(projectId)).get();
  await operations.removeEndpoint(systemActor, { id });
  await expect(stored.ask(hello)).rejects.toThrow("The endpoint Test server has been removed.");
  expect(requests).toHaveLength(1);
});

test("all of a project's work together stays under its monthly cap, which earlier months do not count toward", async () => {
  const { requests } = await serve();
  const projectId = await projectOf(await createActor({ isAdmin: true }));
  const listed = async () =>
    (await operations.listModelAccess(systemActor, {})).projects.find(({ id }) => id === projectId);
  expect(await listed()).toMatchObject({ allEndpoints: true, monthlyCap: 100, spent: 0 });

  await operations.setModelAccess(systemActor, { projectId, allEndpoints: true, monthlyCap: 0.1 });
  const payers = await Promise.all(["run", "batch", "question", "trial"].map((name) => modelsOf(projectId, name)));
  const ends = await Promise.allSettled(payers.flatMap((models) => range(4).map(() => models.get().ask(hello))));
  expect(requests).toHaveLength(9);
  const refusals = ends.flatMap((end) => (end.status === "rejected" ? end.reason.message : []));
  expect(refusals).toEqual(Array(7).fill(expect.stringContaining("reached its monthly cap of $0.10")));
  expect((await listed()).spent).toBeCloseTo(0.099);

  await db().$executeRaw`UPDATE "Charge" SET "createdAt" = "createdAt" - interval '32 days'`;
  expect((await payers[0].get().ask(hello)).message.text).toBe("Yes");
});

test("an upgrade leaves every endpoint to the projects that used one or are an admin's, and to no others", async () => {
  const member = await createActor();
  const makers = [member, member, await createActor({ isAdmin: true }), systemActor];
  const [unused, used, admins, ofCommandLine] = await Promise.all(makers.map(projectOf));
  await db().charge.create({ data: { projectId: used, account: "run:old", purpose: "agent", dollars: 180 } });
  await db().modelAccess.deleteMany();
  const name = (await knownMigrations()).find((each) => each.endsWith("_model-access"));
  const sql = await readFile(installedPath("prisma/migrations", name, "migration.sql"), "utf8");
  await db().$executeRawUnsafe(sql.slice(sql.indexOf('INSERT INTO "ModelAccess"')));
  const capOf = async (projectId: string) => (await db().modelAccess.findUnique({ where: { projectId } }))?.monthlyCap;
  expect(await Promise.all([unused, used, admins, ofCommandLine].map(capOf))).toEqual([undefined, 360, 100, 100]);
});
