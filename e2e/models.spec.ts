import { writeOrders } from "../test/agent-project";
import { startModelServer } from "../test/model-server";
import { answerProbes } from "../test/probed-model";
import { callAs, expect, test } from "./fixtures";

test("an admin adds an endpoint, tests it and removes it, and its key never comes back", async ({ page }) => {
  const key = "secret-key-for-the-browser-test";
  const server = await startModelServer((request) =>
    request.headers.authorization === `Bearer ${key}` ? answerProbes(request) : { status: 401 },
  );
  await page.goto("/settings/models");
  await page.getByRole("button", { name: "Add an endpoint" }).click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Kind").selectOption("Compatible server");
  await form.getByLabel("Name").fill("Office server");
  await form.getByLabel("Address").fill(server.url);
  await form.getByRole("button", { name: "Ask the server" }).click();
  await expect(form.getByLabel("Model", { exact: true })).toHaveValue("scripted");
  await form.getByRole("button", { name: "Test" }).click();
  await expect(form.getByRole("alert")).toContainText("did not accept the key");
  await form.getByLabel("Key").fill(key);
  await form.getByRole("button", { name: "Save" }).click();

  const card = page.getByRole("region", { name: "Office server" });
  await expect(card).toContainText("costs show as unknown");
  await card.getByRole("button", { name: "Edit" }).click();
  await form.getByLabel("$ a million in").fill("0.25");
  await form.getByLabel("$ a million out").fill("2");
  await form.getByRole("button", { name: "Save" }).click();
  await expect(card.getByRole("row", { name: /scripted/ })).toContainText("$0.25");
  await card.getByRole("button", { name: "Test" }).click();
  await expect(card.getByRole("status")).toContainText(/Answered in.*Tools\s*Works.*Image\s*Works.*Caching\s*Limited/);
  expect(await (await page.request.get("/settings/models")).text()).not.toContain(key);

  await card.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove endpoint" }).click();
  await expect(card).toBeHidden();
  server.close();
});

test("a colleague's project gets a model from an admin, and a trial keeps to its limit", async ({
  page,
  call,
  member,
}, testInfo) => {
  const server = await startModelServer(() => ({ json: { order: "1", code: "2", note: "3" } }));
  const { key, ...settings } = server.endpoint({ models: [{ name: "dear", inputPrice: 10, outputPrice: 50 }] });
  const endpoint = await call("saveEndpoint", { settings, key });
  try {
    const colleague = await member((await call("createProject", { name: "Lobby" })).id, "viewer");
    const { id: projectId } = await callAs(colleague.request)("createProject", { name: "Side project" });
    await colleague.goto(`/projects/${projectId}/import`);
    const chooser = colleague.waitForEvent("filechooser");
    await colleague.getByRole("button", { name: "Choose a folder" }).click();
    await (await chooser).setFiles((await writeOrders(testInfo.outputPath())).folder);
    await expect(colleague.getByRole("link", { name: "See the documents" })).toBeVisible();
    await colleague.goto(`/projects/${projectId}/configs/new`);
    await colleague.getByLabel("Method", { exact: true }).selectOption("model");
    await expect(colleague.getByText("This project may not use any model yet.")).toBeVisible();

    await page.goto("/settings/models");
    const row = page.getByRole("row", { name: /Side project/ });
    await expect(row).toContainText("Nothing");
    await row.getByRole("button", { name: "Change" }).click();
    await page.getByRole("checkbox", { name: "Test server" }).check();
    await page.getByLabel("Monthly cap").fill("5");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(row).toContainText(/Test server.*\$5\.00/);

    colleague.on("dialog", (dialog) => dialog.accept());
    await colleague.reload();
    await colleague.getByLabel("Method", { exact: true }).selectOption("model");
    await colleague.getByLabel("Model", { exact: true }).selectOption("dear");
    await colleague.getByLabel("Spend at most").fill("0.01");
    await colleague.getByRole("button", { name: "Try it" }).click();
    await expect(colleague.getByText("Reached the spending limit of $0.01")).toBeVisible();
    expect(server.requests).toHaveLength(0);
    await colleague.getByLabel("Spend at most").fill("2");
    await colleague.getByRole("button", { name: "Try it" }).click();
    await expect(colleague.getByText("0 of 3 values right")).toBeVisible();
  } finally {
    await call("removeEndpoint", endpoint);
    server.close();
  }
});
