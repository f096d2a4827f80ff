import { readdirSync } from "node:fs";
import { mkdtemp, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { jobProcessor } from "@/lib/server/processing/execute-job";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { createActor } from "./database";
import { writeSmallSample } from "./small-sample";

/** The id of one of its rows, by table. */
export const rows: Record<string, string> = {};

/** The table that a name such as `baselineId` or `documentIds` points into. */
const TABLES = {
  invitation: "link",
  key: "apiKey",
  after: "job",
  baseline: "config",
  parent: "config",
  from: "snapshot",
  to: "snapshot",
};

export function idFor(name: string): string | undefined {
  const last = /[A-Z]?[a-z]+(?=Ids?$)/.exec(name)?.[0].toLowerCase() ?? name;
  return /Ids?$/.test(name) || ["after", "document"].includes(name) ? rows[TABLES[last] ?? last] : undefined;
}

/** Leaves out sessions, the audit log and what is remembered from reading pages, since looking alone adds to those. */
export async function everything(): Promise<string> {
  const tables = await db().$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(Session|Audit|Known)'`;
  const dumps = tables.map(({ name }) =>
    db().$queryRawUnsafe(`SELECT '${name} ' || to_jsonb(t)::text AS row FROM "${name}" t`),
  );
  return (await Promise.all(dumps))
    .flat()
    .map(({ row }) => row)
    .sort()
    .join("\n");
}

/** A project with a row in every table, and the word "Confidential" wherever a person could have typed it. */
export async function createConfidentialProject(): Promise<string> {
  await writeSmallSample(homePath("sample"), { eval: 4, test: 2 });
  const { id: projectId } = await operations.createProject(systemActor, { name: "Confidential" });
  const owner = await createActor({ projectId, role: "admin" });
  await importFolder(homePath("sample"), { projectId });
  await executeRun((await createRun(owner, { projectId, brief: { iterations: 1 } })).id);
  const config = await db().config.findFirstOrThrow({ orderBy: { number: "desc" } });
  await operations.approveConfig(owner, { projectId, configId: config.id, seen: 0, note: "Confidential" });
  async function* files() {
    const bytes = await readFile(
      homePath(
        "sample/eval",
        readdirSync(homePath("sample/eval")).find((name) => name.endsWith(".pdf")),
      ),
    );
    yield { name: "Confidential.pdf", content: ReadableStream.from([bytes]) };
  }
  const settings = { kind: "to-folder", path: await mkdtemp(path.join(tmpdir(), "doctune-Confidential-")) };
  await operations.addConnection(systemActor, { projectId, name: "Confidential", settings });
  const [{ place }] = (await operations.listLookups(owner, { projectId })).fields;
  const table = {
    fileName: "Confidential.csv",
    base64: btoa("id,name\n1,Confidential"),
    idColumn: "id",
    textColumn: "name",
  };
  await operations.addLookup(owner, { projectId, name: "1", place, ...table });
  await submitBatch(owner, { projectId, files: files() });
  for (const payload of await jobProcessor.unfinished()) await jobProcessor.process(payload);
  await operations.rejectDocument(owner, {
    projectId,
    jobId: (await db().job.findFirstOrThrow()).id,
    reason: "Confidential",
  });
  await db().challenge.create({
    data: { projectId, liveId: config.id, reason: "corrections", failure: "Confidential", endedAt: new Date() },
  });
  await operations.createApiKey(owner, { projectId, name: "Confidential" });
  await operations.inviteMember(owner, { projectId, role: "viewer" });
  await operations.askQuestion(owner, { projectId, text: "Confidential?" });
  await operations.startImport(owner, { projectId });
  for (const table of [
    "project",
    "user",
    "document",
    "snapshot",
    "config",
    "evaluation",
    "run",
    "batch",
    "job",
    "apiKey",
    "link",
    "question",
    "import",
    "connection",
    "delivery",
    "challenge",
  ]) {
    rows[table] = (await db()[table].findFirstOrThrow()).id;
  }
  return projectId;
}
