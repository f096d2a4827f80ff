import { setTimeout as sleep } from "node:timers/promises";
import { chromium, request } from "@playwright/test";
import pLimit from "p-limit";
import { callAs, join } from "@/e2e/fixtures";
import { openDatabase } from "@/lib/server/database/open";
import playwright from "@/playwright.config";
import { startServer } from "@/test/server";

/** A running server with its admin signed in. */
export async function openSession(home: string) {
  const server = await startServer(home, ["--no-sample"]);
  const client = await request.newContext({ baseURL: server.url, timeout: 0 });
  await join(client, server.adminLink ?? "", "Benchmark");
  async function close() {
    await client.dispose();
    await server.stop();
  }
  return { url: server.url, client, call: callAs(client), close };
}
export type Session = Awaited<ReturnType<typeof openSession>>;

/** Opens the database of a running server in this process. Returns what closes it. */
export function joinDatabase(home: string): Promise<() => Promise<void>> {
  Object.assign(process.env, { DOCTUNE_HOME: home, DATABASE_URL: "", REDIS_URL: "" });
  return openDatabase();
}

/** A browser in which the admin is signed in. */
export async function openBrowser({ url, client }: Session) {
  const browser = await chromium.launch(playwright.use?.launchOptions);
  const storageState = await client.storageState();
  return { browser, page: await browser.newPage({ baseURL: url, viewport: playwright.use?.viewport, storageState }) };
}

export async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await sleep(25);
}

/** Uploads files, a few at a time as the browser does, and waits for their import. */
export async function importInto(
  { client, call }: Pick<Session, "client" | "call">,
  projectId: string,
  files: [name: string, content: Buffer | object][],
): Promise<void> {
  const { id: importId } = await call("startImport", { projectId });
  await pLimit(4).map(files, ([name, data]) =>
    client.put(`/api/projects/${projectId}/imports/${importId}/files`, { params: { name }, data }),
  );
  await call("submitImport", { projectId, importId });
  while ((await call("getImport", { projectId, importId })).status === "importing") await sleep(250);
}

/** Makes the best config of the installation's only run live. */
export async function approveWinner({ call }: Session) {
  const [{ id: projectId }] = await call("listProjects", {});
  const [{ id: runId, best }] = await call("listRuns", { projectId });
  const configId = best?.configId ?? "";
  await call("approveConfig", { projectId, configId, seen: 0, note: "For a benchmark" });
  return { projectId, runId, configId };
}
