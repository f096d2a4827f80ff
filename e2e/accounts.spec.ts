import type { Page } from "@playwright/test";
import { callAs, expect, join, PASSWORD, test } from "./fixtures";

async function signIn(page: Page, email: string, password: string) {
  await expect(page.getByRole("button", { name: "Sign in" })).toBeEnabled();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("a colleague joins by a link, is given another role, and gets a new password", async ({
  page,
  call,
  stranger,
}) => {
  const { id } = await call("createProject", { name: "Shared <b>invoices</b>" });
  const members = `/projects/${id}/members`;
  await page.goto(members);
  await page.getByLabel("Role", { exact: true }).selectOption("analyst");
  await page.getByRole("button", { name: "Create invitation link" }).click();
  const invitation = await page.getByLabel("Invitation link").inputValue();

  await stranger.goto(invitation);
  await expect(stranger.getByRole("heading")).toHaveText("Join Shared <b>invoices</b>");
  await stranger.getByLabel("Name").fill("Colleague");
  await stranger.getByLabel("Email").fill("Colleague@Example.com");
  await stranger.getByLabel("Password").fill(PASSWORD);
  await stranger.getByRole("button", { name: "Create account" }).click();
  await stranger.getByRole("link", { name: "Members" }).click();
  await expect(stranger.getByRole("row", { name: /Colleague/ })).toContainText("Analyst");
  await expect(stranger.getByRole("button", { name: "Create invitation link" })).toHaveCount(0);

  await page.goto(invitation);
  await expect(page.getByRole("heading")).toHaveText("This link no longer works");
  await page.goto(members);
  await page.getByLabel("Role of Colleague").selectOption("viewer");
  await expect(page.getByLabel("Role of Colleague")).toHaveValue("viewer");

  await page.getByRole("link", { name: "People" }).click();
  await page
    .getByRole("row", { name: /Colleague/ })
    .getByRole("button", { name: "Reset password" })
    .click();
  await stranger.goto(await page.getByLabel("Password link").inputValue());
  await stranger.getByLabel("Password").fill("another long password");
  await stranger.getByRole("button", { name: "Set password" }).click();
  await stranger.getByRole("button", { name: "Colleague" }).click();
  await stranger.getByRole("menuitem", { name: "Sign out" }).click();
  await stranger.waitForURL("/sign-in");

  await stranger.goto(members);
  await signIn(stranger, "colleague@example.com", PASSWORD);
  await expect(stranger.getByText("The email or the password is wrong.")).toBeVisible();
  await signIn(stranger, "colleague@example.com", "another long password");
  await expect(stranger.getByRole("row", { name: /Colleague/ })).toContainText("Viewer");

  await page.goto(members);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("dialog", { name: "Remove Colleague?" })).toBeVisible();
  expect((await call("listMembers", { projectId: id })).members).toHaveLength(2);
  await page.getByRole("button", { name: "Remove member" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("row", { name: /Colleague/ })).toBeHidden();
});

test("a deactivated account is signed out at once and cannot sign in", async ({ page, call, stranger }) => {
  const { id: projectId } = await call("createProject", { name: "Leavers" });
  const email = await join(stranger.request, (await call("inviteMember", { projectId, role: "admin" })).link, "Leaver");
  await callAs(stranger.request)("createApiKey", { projectId, name: "Scanner" });
  await page.goto("/people");
  const row = page.getByRole("row", { name: email });
  await row.getByRole("button", { name: "Deactivate" }).click();
  await expect(page.getByRole("dialog")).toContainText("will stop working: Scanner (Leavers)");
  await page.getByRole("button", { name: "Deactivate account" }).click();
  await expect(row).toContainText("Deactivated");
  expect((await stranger.request.post("/api/call/getProject", { data: { projectId } })).status()).toBe(401);
  const attempt = await stranger.request.post("/api/account/sign-in", { data: { email, password: PASSWORD } });
  expect(attempt.status()).toBe(401);
});

test("signing in is refused after ten wrong passwords, even with the right one", async ({ call, stranger }) => {
  const { id: projectId } = await call("createProject", { name: "Forgetful" });
  const email = await join(
    stranger.request,
    (await call("inviteMember", { projectId, role: "viewer" })).link,
    "Forgetful",
  );
  const attempt = async (password: string) =>
    (await stranger.request.post("/api/account/sign-in", { data: { email, password } })).status();
  for (let count = 0; count < 10; count++) expect(await attempt("not the password")).toBe(401);
  expect(await attempt(PASSWORD)).toBe(429);
});

test("other sites and other host names are turned away, and pages carry a script policy", async ({ request }) => {
  const data = { name: "From elsewhere" };
  for (const headers of [{ origin: "http://elsewhere.example" }, { origin: "null" }, { host: "elsewhere.example" }]) {
    expect((await request.post("/api/call/createProject", { data, headers })).status()).toBe(403);
  }
  const home = await request.get("/");
  expect(home.headers()["content-security-policy"]).toMatch(/script-src 'self' 'nonce-/);
  expect(await home.text()).not.toContain(data.name);
});
