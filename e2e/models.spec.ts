import { startModelServer } from "../test/model-server";
import { answerProbes } from "../test/probed-model";
import { expect, test } from "./fixtures";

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
