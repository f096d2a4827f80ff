import { readFile } from "node:fs/promises";
import { writeSmallSample } from "@/test/small-sample";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./reviewing";

test("a person's config is written, tried, and compared with uploaded predictions", async ({
  page,
  call,
}, testInfo) => {
  const folder = testInfo.outputPath("invoices");
  const labels = await writeSmallSample(folder, { eval: 12, test: 8 });
  const home = `/projects/${(await call("createProject", { name: "Side by side" })).id}`;
  await page.goto(home);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder" }).click();
  await (await chooser).setFiles(folder);
  await expect(page.getByRole("link", { name: "See the documents" })).toBeVisible();

  await test.step("upload another system's predictions", async () => {
    const lines = Object.entries(labels).map(([stem, label]) =>
      JSON.stringify({ document: `${stem}.pdf`, values: { ...label, vendor: "=SUM(A1)", total: null } }),
    );
    await page.getByRole("link", { name: "Configs" }).click();
    await page.getByRole("button", { name: "Upload predictions" }).click();
    await page
      .getByLabel("Files of predictions")
      .setInputFiles({ name: "today.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) });
    await expect(page.getByText("They cover all 8")).toBeVisible();
    await page.getByLabel("Cost per 1,000 pages").fill("30");
    await page.getByRole("button", { name: "Upload and score" }).click();
    await expect(page.locator("dl", { hasText: "95% interval" })).toContainText("50.0%");
  });

  await test.step("write a config in the form and in YAML", async () => {
    await page.goto(`${home}/configs/new`);
    await page.getByRole("radio", { name: "YAML" }).click();
    await page.getByRole("textbox", { name: "The config as YAML" }).press("ControlOrMeta+Home");
    await page.keyboard.insertText("colour: red\n");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("colour");
    await expect(page.getByRole("button", { name: "Save and evaluate" })).toBeDisabled();
    await page.keyboard.press("ControlOrMeta+z");

    await page.getByRole("radio", { name: "Form" }).click();
    await page.getByLabel("Method", { exact: true }).selectOption("learned");
    await page.getByLabel("Pattern for total").fill("(");
    await expect(page.getByLabel("Pattern for total")).toHaveAttribute("aria-invalid", "true");
    await page.getByLabel("Pattern for total").fill("");
    await page.getByRole("button", { name: "Try it" }).click();
    await expect(page.getByText(/of 4 values right/)).toBeVisible();
    await expectAccessible(page);

    await page.getByLabel("Name", { exact: true }).fill("Mine");
    await page.getByLabel("Hours it took to make").fill("2");
    await page.getByRole("button", { name: "Save and evaluate" }).click();
    await expect(page.getByRole("region", { name: "What was learned" })).toContainText("invoice_number");
  });

  await test.step("read the verdict, and follow it down to a value", async () => {
    await page.getByRole("main").getByRole("link", { name: "Compare" }).last().click();
    const verdict = page.getByRole("region", { name: "Verdict on Mine" });
    await expect(verdict).toContainText(/more accurate than “Our current system”.*the difference is real/);
    await page.getByLabel("Pages a month").fill("2000");
    await expect(verdict).toContainText("At 2,000 pages a month it costs $0, against $60.00.");
    await expect(verdict).toContainText("It took 2 hours to make");
    await expectAccessible(page);

    const better = verdict.getByRole("button", { name: /better/ });
    const count = Number.parseInt(await better.innerText(), 10);
    await better.click();
    const rows = page.getByRole("dialog").locator("tbody tr");
    await expect(rows).toHaveCount(count);
    await rows.first().getByRole("button").click();
    await expect(page.getByRole("img", { name: "Expected" }).first()).toBeVisible();
    await expect(page.getByRole("region", { name: "Mine", exact: true })).toContainText("Right");
  });

  await test.step("the overview, the verdict and the members fit a phone, where the tabs are a menu", async () => {
    const comparison = page.url();
    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(home);
    const tabs = page.getByRole("navigation", { name: "Project" });
    for (const name of ["Compare", "Members", "Overview"]) {
      await tabs.getByRole("button").click();
      await tabs.getByRole("link", { name }).click();
      await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(390);
    }
    await expect(page.getByRole("region", { name: "Next step" })).toContainText("Start a run");
    await expectAccessible(page);
    await page.goto(comparison);
  });

  await test.step("take every value away as CSV", async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Every value as CSV" }).click();
    const csv = await readFile(await (await download).path(), "utf8");
    expect(csv.trim().split("\r\n")).toHaveLength(1 + 2 * 8 * 4);
    expect(csv).toContain(`"'=SUM(A1)"`);
  });
});
