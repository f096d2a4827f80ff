import { text } from "node:stream/consumers";
import yauzl from "yauzl";
import { writeSmallSample } from "@/test/small-sample";
import { expect, test } from "./fixtures";

async function unzip(file: string): Promise<Map<string, string>> {
  const zip = await yauzl.openPromise(file);
  const files = new Map<string, string>();
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, await text(await zip.openReadStreamPromise(entry)));
  return files;
}

test("from labelled documents to a downloaded config", async ({ page }, testInfo) => {
  const folder = testInfo.outputPath("invoices");
  await writeSmallSample(folder, { eval: 12, test: 6 });

  await test.step("create a project and upload", async () => {
    await page.goto("/");
    await page.getByRole("button", { name: "New project" }).click();
    await page.getByLabel("Name").fill("The whole job");
    await page.getByRole("button", { name: "Create project" }).click();
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Choose a folder" }).click();
    await (await chooser).setFiles(folder);
    await expect(page.getByRole("link", { name: "See the documents" })).toBeVisible();
  });

  const log = page.getByRole("region", { name: "Iterations", exact: true });
  const headline = page.locator("dl", { hasText: "Held-out test accuracy" });
  const dots = page.getByRole("region", { name: "Accuracy by iteration" }).locator(".recharts-line-dots circle");

  await test.step("run, and watch the curve", async () => {
    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByRole("button", { name: "New run" }).click();
    await page.getByLabel("Iterations").fill("4");
    await page.getByRole("button", { name: "Start run" }).click();
    await expect(page.getByText("Finished", { exact: true })).toBeVisible({ timeout: 120_000 });
    await expect(headline).toContainText(/95% interval .* on 6 documents/);
    await expect(page.locator("dl", { hasText: "Gain on the test set" })).toContainText("+");
    // Each iteration has a dot for the tuning set, for the test set and for its cost.
    await expect(dots).toHaveCount(3 * (await log.getByRole("listitem").count()));
  });

  await test.step("open a diff, and reload", async () => {
    await log.getByRole("button", { name: /^1 / }).click();
    const before = [await headline.innerText(), await dots.count()] as const;
    await page.reload();
    await expect(log.getByRole("figure", { name: "Config changes" }).getByRole("insertion").first()).toContainText(
      "Learned from the labels",
    );
    await expect(headline).toHaveText(before[0], { useInnerText: true });
    await expect(dots).toHaveCount(before[1]);
  });

  await test.step("open an error on its page", async () => {
    await log.getByRole("button", { name: /^0 / }).click();
    const values = page.getByRole("region", { name: "Expected against actual" });
    await expect(values).toContainText("These are test documents");
    await page.getByRole("radio", { name: "Document", exact: true }).click();
    await page.getByRole("region", { name: "Accuracy", exact: true }).locator("tbody button").first().click();
    const narrowed = values.getByRole("button", { name: /^Stop narrowing/ });
    await expect(narrowed).toBeVisible();
    await page.getByRole("radio", { name: "Tuning set" }).click();
    await expect(narrowed).toBeHidden();
    await expect(values).not.toContainText("These are test documents");
    await values.getByRole("radio", { name: /^Wrong/ }).click();
    await expect(values.locator("tbody")).not.toContainText("Missing");
    await values.locator("tbody").getByRole("button").first().click();
    const dialog = page.getByRole("dialog");
    await expect(dialog.getByRole("img", { name: "Actual" })).toBeVisible();
    await expect(dialog.getByRole("region", { name: "Actual" })).toContainText("Why this value?");
    await page.keyboard.press("Escape");
  });

  await test.step("the overview gives the run's figure, and asks for a decision", async () => {
    const accuracy = await headline.getByRole("definition").first().innerText();
    await page.getByRole("link", { name: "Overview" }).click();
    await expect(page.getByRole("region", { name: "Where it stands" })).toContainText(`Accuracy${accuracy}Held-out`);
    await expect(page.getByRole("region", { name: "Next step" })).toContainText("Decide on the result of run 1");
    await page.goBack();
  });

  await test.step("download the config", async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download best config" }).click();
    const files = await unzip(await (await download).path());
    const named = [...(files.get("config.yaml") ?? "").matchAll(/file: (\w{64})/g)].map(
      ([, hash]) => `learned/${hash}.json`,
    );
    expect(named.length).toBeGreaterThan(0);
    expect([...files.keys()].sort()).toEqual(["config.yaml", ...named].sort());
  });
});
