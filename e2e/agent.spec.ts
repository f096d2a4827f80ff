import { FINISH, GOOD_EDIT, turn, writeOrders } from "../test/agent-project";
import { startModelServer } from "../test/model-server";
import { expect, test } from "./fixtures";

test("an agent is briefed, steered and paused in the browser, and its run becomes a skill", async ({
  page,
  call,
}, testInfo) => {
  const { folder } = await writeOrders(testInfo.outputPath());
  const { id: projectId } = await call("createProject", { name: "Orders" });
  await page.goto(`/projects/${projectId}/import`);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder" }).click();
  await (await chooser).setFiles(folder);
  await expect(page.getByRole("link", { name: "See the documents" })).toBeVisible();

  await test.step("with no model, the form says how to add one", async () => {
    await page.goto(`/projects/${projectId}/runs`);
    await page.getByRole("button", { name: "New run" }).click();
    await expect(page.getByText("An admin can add one")).toBeVisible();
    await expect(page.getByLabel("Optimizer")).toHaveValue("search");
  });

  const server = await startModelServer(({ text }) =>
    text.includes("Look at the stamp.")
      ? turn(...GOOD_EDIT, ["propose_scoring", { field: "note", weight: 0, reason: "It is on no page." }], FINISH)
      : { ...turn(["failures"]), delay: 500 },
  );
  const { key, ...settings } = server.endpoint();
  const endpoint = await call("saveEndpoint", { settings, key });
  try {
    await test.step("with one, it offers the agent and an estimate, and nothing is called before the launch", async () => {
      await page.reload();
      await page.getByRole("button", { name: "New run" }).click();
      await expect(page.getByLabel("The agent's model")).toHaveValue("scripted");
      await expect(page.getByRole("region", { name: "Estimated cost" })).toContainText(/The agent\$[\d.]+ to \$/);
      await page.getByLabel("Start from").selectOption({ label: "The names in the schema" });
      await page.getByText("For the agent").click();
      await page.getByLabel("Domain notes").fill("Codes are stamped.");
      expect(server.requests).toHaveLength(0);
      await page.getByRole("button", { name: "Start run" }).click();
    });

    await test.step("pause, leave a note and resume", async () => {
      await expect(page.getByText("Studied the errors").first()).toBeVisible();
      expect(server.requests[0].text).toContain("Codes are stamped.");
      await page.getByRole("button", { name: "Pause" }).click();
      await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
      await page.getByLabel("Note to the agent").fill("Look at the stamp.");
      await page.getByRole("button", { name: "Send" }).click();
      await page.getByRole("button", { name: "Resume" }).click();
      await expect(page.getByText("The stamp holds the code.", { exact: true })).toBeVisible({ timeout: 30_000 });
      await expect(page.getByRole("region", { name: "Spend" })).toContainText("of at most $10.00");
    });
  } finally {
    await call("removeEndpoint", endpoint);
    server.close();
  }

  await test.step("approve its proposal, and offer to raise the bar", async () => {
    await page.getByRole("button", { name: "Approve for later runs" }).click();
    await expect(page.getByText("Approved for later runs")).toBeVisible();
    await page.getByRole("button", { name: "Raise the bar" }).click();
    await expect(page.getByLabel("Start from")).toContainText("Config 2");
    await page.keyboard.press("Escape");
  });

  await test.step("draft a skill, edit it and approve it", async () => {
    await page.getByRole("button", { name: "Draft a skill" }).click();
    await expect(page.getByText("No agent reads it until it is approved.")).toBeVisible();
    await page.getByRole("button", { name: "Edit", exact: true }).click();
    const text = page.getByLabel("The skill's text");
    await text.fill(`${await text.inputValue()}\n\nStamps fade.`);
    await page.getByRole("button", { name: "Save and approve" }).click();
    await expect(page.getByRole("button", { name: "Lessons of run 1 Added" })).toBeVisible();
    await expect(page.getByText("Stamps fade.")).toBeVisible();
  });
});
