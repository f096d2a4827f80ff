import { readFile, rm } from "node:fs/promises";
import { range } from "es-toolkit";
import { writeTextPdf } from "@/test/text-pdf";
import { codesProject } from "./connected-project";
import { expect, temporaryHome, test } from "./fixtures";
import { expectAccessible } from "./reviewing";

test("a team checks automated documents, and their corrections bring a challenger", async ({ page, call, member }) => {
  const folder = await temporaryHome();
  const { projectId } = await codesProject(page.request, folder);
  const home = `/projects/${projectId}/process`;
  const colleague = await member(projectId, "labeller");
  const dialog = page.getByRole("dialog");

  await page.goto(home);
  await page.getByRole("button", { name: "Keep watch" }).click();
  await dialog.getByLabel("Check automated documents at random").check();
  await dialog.getByLabel("Percent of automated documents").fill("100");
  await dialog.getByLabel("Learn from reviews automatically").check();
  await dialog.getByLabel("Corrected documents").fill("7");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("None of the live config's has been checked yet.")).toBeVisible();
  await call("setDuplicates", { projectId, duplicateFields: [], holdsDuplicates: true });

  // The live config takes the first code on a page, which in these orders is the wrong one. The last is sent twice.
  const { id: batchId } = await call("startBatch", { projectId });
  for (const [at, number] of [...range(10, 17), 16].entries()) {
    const { path } = await writeTextPdf(folder, [["Order", `Replaces K${number + 50}`, `Code: K${number}`]]);
    const address = `/api/projects/${projectId}/batches/${batchId}/files?name=${at}.pdf`;
    await expect(await page.request.put(address, { data: await readFile(path) })).toBeOK();
  }
  await call("getBatch", { projectId, batchId, wait: 30 });
  await rm(folder, { recursive: true });

  const heading = (at: number) => page.getByRole("heading", { name: `${at}.pdf` });
  await page.goto(`${home}/review`);
  await expect(page.getByText("picked at random")).toBeVisible();
  await page.getByRole("button", { name: "Skip" }).click();
  for (const at of range(1, 7)) {
    await expect(heading(at)).toBeVisible();
    await page.getByRole("textbox", { name: "Code", exact: true }).fill(`K${10 + at}`);
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Next document" }).click();
  }
  await expect(page.getByText("It is likely a duplicate of 6.pdf")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Reject as a duplicate" }).click();
  await expect(heading(0)).toBeVisible();
  await page.getByLabel("Assign to").selectOption("Test labeller");
  await expect(page.getByText("Others are reviewing all that is left")).toBeVisible();
  await page.goto(home);
  await expect(page.getByLabel("Review queue")).toContainText("Test labeller 1");

  await colleague.goto(`${home}/review`);
  await colleague.getByRole("textbox", { name: "Code", exact: true }).fill("K10");
  await colleague.keyboard.press("Enter");
  await expect
    .poll(async () => (await call("getImprovement", { projectId })).challenge?.isRunning, { timeout: 90_000 })
    .toBe(false);

  await page.goto(home);
  await expect(page.getByRole("region", { name: "Errors in production" })).toContainText("7 of 7; 95% interval");
  const offer = page.getByRole("region", { name: "A challenger is ready" });
  await expect(offer.getByRole("row", { name: "Challenger" })).toContainText("0 of 2");
  await expectAccessible(page);
  await offer.getByRole("button", { name: "Approve…" }).click();
  await expect(dialog).toContainText("It learned from 5 reviewed documents.");
  await dialog.getByRole("button", { name: "Approve and go live" }).click();
  await expect(offer).toBeHidden();
});
