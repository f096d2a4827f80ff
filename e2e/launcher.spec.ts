import { once } from "node:events";
import { rm } from "node:fs/promises";
import { test } from "@playwright/test";
import { doctune, isAlive, processesOf, type Server, startServer } from "@/test/server";
import { expect, PASSWORD, temporaryHome } from "./fixtures";

test.describe.configure({ mode: "serial" });

const env = { DOCTUNE_METRICS_TOKEN: "for the monitor" };
let home: string;
let server: Server;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  home = await temporaryHome();
  server = await startServer(home, [], env);
});

test.afterAll(async () => {
  await server.stop();
  await rm(home, { recursive: true, force: true });
});

test("the first start's link creates the admin, whose first page is the sample's curve", async ({ page }) => {
  await page.goto(server.url);
  await expect(page.getByRole("heading")).toHaveText("Create the admin first");
  await page.goto(server.adminLink);
  await page.getByLabel("Name").fill("First admin");
  await page.getByLabel("Email").fill("admin@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("heading", { name: "Run 1" })).toBeVisible();
  await expect(page.getByText("Synthetic", { exact: true })).toBeVisible();
  const dots = page.getByRole("region", { name: "Accuracy by iteration" }).locator(".recharts-line-dots circle");
  await expect(dots.first()).toBeAttached({ timeout: 120_000 });
});

test("health is open to all, and metrics to whoever has the token", async () => {
  expect(await (await fetch(`${server.url}/health`)).json()).toEqual({ status: "ok" });
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  const metrics = await fetch(`${server.url}/metrics`, { headers: { authorization: "Bearer for the monitor" } });
  expect(await metrics.text()).toMatch(/^doctune_runs\{status="\w+"\} 1$/m);
});

test("a second start says that one is running, and leaves it running", async () => {
  const second = await doctune(home, ["serve"]);
  expect(second).toMatchObject({ code: 1, stderr: `doctune: DocTune is already running, at ${server.url}\n` });
  expect((await fetch(`${server.url}/health`)).status).toBe(200);
});

test("a new admin link gets a locked-out admin back in", async ({ request }) => {
  const token = (await doctune(home, ["admin-link"])).stdout.trim().split("/").pop();
  const data = { name: "First admin", email: "admin@example.com", password: "a password remembered" };
  await expect(await request.post(`${server.url}/api/account/join`, { data: { ...data, token } })).toBeOK();
  await expect(await request.post(`${server.url}/api/account/sign-in`, { data })).toBeOK();
});

test("a start after a killed launcher takes over its Postgres, and Ctrl-C then stops everything", async () => {
  const { web, worker, postgres } = processesOf(server);
  server.process.kill("SIGKILL");
  await once(server.process, "exit");
  await expect.poll(() => [web, worker, postgres].map(isAlive)).toEqual([false, false, true]);

  server = await startServer(home, ["--port", new URL(server.url).port], env);
  expect(server.adminLink).toBeUndefined();
  expect((await fetch(`${server.url}/health`)).status).toBe(200);
  const again = processesOf(server);
  await server.stop();
  expect(server.process.exitCode).toBe(0);
  await expect.poll(() => [again.web, again.worker, postgres].map(isAlive)).toEqual([false, false, false]);
});
