import { readFile, rm } from "node:fs/promises";
import getPort from "get-port";
import { codeFor } from "@/test/authenticator";
import { startIdentityProvider } from "@/test/identity-provider";
import { startServer } from "@/test/server";
import { callAs, expect, join, PASSWORD, temporaryHome, test } from "./fixtures";

test("someone turns on one-time codes and signs in with one, and an admin finds that in the audit log", async ({
  page,
  call,
  stranger,
}) => {
  const { id: projectId } = await call("createProject", { name: "Audited" });
  const email = await join(
    stranger.request,
    (await call("inviteMember", { projectId, role: "viewer" })).link,
    "Careful",
  );
  await stranger.goto("/");
  await stranger.getByRole("button", { name: "Careful" }).click();
  await stranger.getByRole("menuitem", { name: "Sign-in security" }).click();
  await stranger.getByRole("button", { name: "Set up one-time codes" }).click();
  const dialog = stranger.getByRole("dialog");
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByRole("button", { name: "Continue" }).click();
  const key = await dialog.locator("code").innerText();
  await dialog.getByLabel("Code", { exact: true }).fill(codeFor(key));
  await dialog.getByRole("button", { name: "Turn on" }).click();
  await expect(dialog.getByRole("listitem")).toHaveCount(10);
  await dialog.getByRole("button", { name: "I have saved them" }).click();
  await expect(stranger.getByRole("button", { name: "Turn off one-time codes" })).toBeVisible();

  await stranger.context().clearCookies();
  await stranger.goto(`/projects/${projectId}`);
  await expect(stranger.getByRole("button", { name: "Sign in" })).toBeEnabled();
  await stranger.getByLabel("Email").fill(email);
  await stranger.getByLabel("Password").fill(PASSWORD);
  await stranger.getByRole("button", { name: "Sign in" }).click();
  await stranger.getByLabel("Code").fill(codeFor(key, 1));
  await stranger.getByRole("button", { name: "Sign in" }).click();
  await stranger.waitForURL(`/projects/${projectId}`);
  await expect(callAs(stranger.request)("deleteProject", { projectId })).rejects.toThrow("cannot do this");

  await page.goto(`/projects/${projectId}/documents`);
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByLabel("Days to keep processed documents").fill("90");
  await page.getByRole("button", { name: "Save period" }).click();
  await expect(page.getByText("Processed documents are kept for 90 days.")).toBeVisible();
  await page.goto("/audit");
  await expect(page.getByRole("row", { name: /Set the retention period/ })).toContainText("Days: 90");
  await expect(page.getByRole("row", { name: /Careful.*Deleted a project/ })).toContainText("Refused");
  await page.getByLabel("Kind").selectOption("Sign-ins");
  await page.getByLabel("Person, key or IP address").fill(email);
  await page.getByRole("button", { name: "Filter" }).click();
  await expect(page.getByRole("row")).toHaveText([/When/, /Method: code.*127\.0\.0\.1/, /Method: link/]);
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  expect((await readFile(await (await downloading).path(), "utf8")).trim().split("\n")).toHaveLength(3);
  expect((await stranger.request.get("/api/audit")).status()).toBe(403);
});

test("an invited colleague joins through the company's provider, and an admin connects it", async ({ browser }) => {
  const [home, port] = [await temporaryHome(), await getPort()];
  const baseURL = `http://127.0.0.1:${port}`;
  const provider = await startIdentityProvider(baseURL, {
    grace: { email: "grace@example.com", name: "Grace" },
    boss: { email: "boss@example.com" },
  });
  const env = { ...provider.env, DOCTUNE_OIDC_NAME: "Acme ID" };
  const server = await startServer(home, ["--no-sample", "--port", String(port)], env);
  const newPage = () => browser.newPage({ baseURL, storageState: { cookies: [], origins: [] } });
  const [admin, grace] = [await newPage(), await newPage()];
  async function signInAtProvider(page, login: string) {
    await page.getByLabel("Login").fill(login);
    await page.getByRole("button", { name: "Allow" }).click();
  }
  try {
    await join(admin.request, server.adminLink, "Admin");
    const { id: projectId } = await callAs(admin.request)("createProject", { name: "Invoices" });
    await grace.goto("/");
    await grace.getByRole("button", { name: "Continue with Acme ID" }).click();
    await signInAtProvider(grace, "grace");
    await expect(grace.getByText("You have no account here yet.")).toBeVisible();

    await grace.goto((await callAs(admin.request)("inviteMember", { projectId, role: "analyst" })).link);
    await grace.getByRole("button", { name: "Continue with Acme ID" }).click();
    await grace.waitForURL(`/projects/${projectId}`);
    await expect(grace.getByRole("button", { name: "Grace" })).toBeVisible();

    await admin.goto("/account");
    await admin.getByLabel("Password").fill(PASSWORD);
    await admin.getByRole("button", { name: "Connect Acme ID" }).click();
    await signInAtProvider(admin, "boss");
    await expect(admin.getByText("Connected", { exact: true })).toBeVisible();
    await admin.goto("/people");
    await expect(admin.getByRole("row")).toHaveText([
      /Name/,
      /Admin.*Password · Single sign-on/,
      /Grace.*Single sign-on/,
    ]);
  } finally {
    await Promise.all([admin.close(), grace.close(), server.stop()]);
    provider.close();
    await rm(home, { recursive: true, force: true });
  }
});
