import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { generateSample } from "@/lib/sample/generate-sample";
import { doctune } from "@/test/server";
import { writeSmallSample } from "@/test/small-sample";
import { expect, test } from "./fixtures";
import { expectAccessible, projectWith } from "./reviewing";

const ACCELERATOR_YAML = `
classes:
  - x-aws-idp-document-type: Invoice
    type: object
    properties:
      vendor: { type: string, description: Who sent the invoice }
      total: { type: number, description: The amount due }
`;

async function downloaded(page: Page, link: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: link, exact: true }).click();
  return readFile(await (await download).path(), "utf8");
}

async function runToTheEnd(page: Page) {
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByRole("button", { name: "New run" }).click();
  await page.getByLabel("Iterations").fill("1");
  await page.getByRole("button", { name: "Start run" }).click();
  await page.waitForURL(/runs\/\w+/);
  await expect(page.getByText("Finished", { exact: true })).toBeVisible({ timeout: 120_000 });
  return new URL(page.url()).pathname.split("/").pop();
}

test("from an imported config, through approval and a batch, to a correction that the next run uses", async ({
  page,
  call,
  app,
}, testInfo) => {
  const at = (...parts: string[]) => testInfo.outputPath(...parts);
  const stems = Object.keys(await writeSmallSample(at("labelled"), { eval: 12, test: 6 }));
  const names = ["schema.json", ...stems.flatMap((stem) => [`${stem}.pdf`, `${stem}.json`])];
  const files = await Promise.all(names.map(async (name) => [name, await readFile(path.join(at("labelled"), name))]));
  const { projectId } = await projectWith(page, Object.fromEntries(files));
  const tab = (name: string) => page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();
  const { value: invoice } = await generateSample({ documents: 1, seed: 9, scans: 0 }).next();
  await writeFile(at("new.pdf"), invoice.bytes);
  await writeFile(at("broken.pdf"), "not a document");

  await page.goto(`/projects/${projectId}/process`);
  await expect(page.getByText("No config is live")).toBeVisible();

  await test.step("import a config in the accelerator's format as the baseline", async () => {
    await writeFile(at("theirs.yaml"), ACCELERATOR_YAML);
    await tab("Configs");
    await page.getByRole("link", { name: "New config" }).click();
    await page.getByRole("button", { name: "Import from the AWS accelerator" }).click();
    await page.getByLabel("Accelerator YAML").setInputFiles(at("theirs.yaml"));
    await page.getByRole("button", { name: "Open in the editor" }).click();
    await page.getByRole("button", { name: "Save and evaluate" }).click();
    await expect(page.getByRole("region", { name: "Expected against actual" })).toBeVisible({ timeout: 120_000 });
  });

  await test.step("run, compare and approve", async () => {
    await runToTheEnd(page);
    await expect(page.getByRole("region", { name: "Automation" })).toContainText(/Values automated.*of 24/);
    await tab("Compare");
    await expect(page.getByRole("region", { name: /^Verdict on/ })).toContainText("Value by value");
    await page.getByRole("button", { name: "Approve…" }).click();
    await expect(page.getByRole("list", { name: "Checks" })).toContainText("on the held-out test set");
    await expect(page.getByRole("list", { name: "Checks" }).getByRole("listitem").first()).toContainText("Automation");
    await page.getByLabel("Note").fill("Cheaper than the baseline");
    await page.getByRole("button", { name: "Approve and go live" }).click();
    await page.getByRole("link", { name: "Live: process documents" }).click();
    await expect(page.getByText(/approved by Test admin/)).toBeVisible();
  });

  const values = await test.step("process a batch, with every value sent to review", async () => {
    await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "2% at most");
    await page.getByRole("button", { name: "Use one threshold of confidence instead" }).click();
    await page.getByRole("slider", { name: /^Review under/ }).fill("100");
    await expect(page.getByText("0 of 24")).toBeVisible();
    await page.getByRole("button", { name: "Use for new batches" }).click();
    await expect(page.getByText("Review takes values under 100% confidence.")).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel("Documents to process").setInputFiles([at("new.pdf"), at("broken.pdf")]);
    await expect(page.getByRole("row", { name: /new\.pdf/ })).toContainText("To review");
    await expect(page.getByRole("row", { name: /broken\.pdf/ })).toContainText("This is not a PDF");
    await expectAccessible(page);
    const { values } = JSON.parse(await downloaded(page, "JSON")).find(({ name }) => name === "new.pdf");
    expect(values.invoice_number).toBe(invoice.label.invoice_number);
    return values;
  });

  await test.step("correct a value", async () => {
    await page.getByRole("link", { name: "Review 1 document" }).click();
    const vendor = page.getByRole("textbox", { name: "Vendor", exact: true });
    await expect(vendor).toHaveValue(values.vendor);
    await vendor.fill("=Corrected Ltd");
    for (let field = 0; field < 4; field++) await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Keep for tuning" }).click();
    await expect(page.getByRole("link", { name: "Kept" })).toBeVisible();
    await page.getByRole("button", { name: "Finish" }).click();
    await page.getByRole("link", { name: "Back to the results" }).click();
    await expect(page.getByRole("row", { name: /new\.pdf/ })).toContainText("Reviewed=Corrected Ltd");
    expect(await downloaded(page, "CSV")).toContain(`new.pdf,"'=Corrected Ltd"`);
  });

  await test.step("the API and the command line give the values that the browser did", async () => {
    await tab("Process");
    await page.getByRole("link", { name: "API", exact: true }).click();
    await page.getByLabel("Name of a new key").fill("Billing");
    await page.getByRole("button", { name: "Create key" }).click();
    const key = await page.getByLabel("API key").inputValue();
    await page.keyboard.press("Escape");

    const request = { method: "POST", headers: { authorization: `Bearer ${key}` }, body: invoice.bytes };
    expect((await (await fetch(`${app.url}/api/v1/documents`, request)).json()).values).toEqual(values);

    const args = ["process", at("new.pdf"), at("broken.pdf"), "--out", at("results"), "--server", app.url];
    const { code, stderr } = await doctune(at("no-home"), args, { DOCTUNE_API_KEY: key });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/broken\.pdf: This is not a PDF/)]);
    expect(JSON.parse(await readFile(at("results", "new.json"), "utf8"))).toEqual(values);
  });

  await test.step("the next run is measured on the correction", async () => {
    const run = await call("getRun", { projectId, runId: await runToTheEnd(page) });
    expect(run.snapshot).toMatchObject({ evalDocuments: 13, testDocuments: 6 });
    await page.getByRole("radio", { name: "Tuning set" }).click();
    await expect(page.getByRole("region", { name: "Expected against actual" })).toContainText("=Corrected Ltd");
  });

  await test.step("roll back", async () => {
    await tab("Process");
    await page.getByRole("button", { name: "Roll back…" }).click();
    await page.getByRole("button", { name: "Roll back", exact: true }).click();
    await expect(page.getByText("No config is live")).toBeVisible();
    await page.getByRole("button", { name: "History" }).click();
    await expect(page.getByRole("dialog")).toContainText("“Cheaper than the baseline”");
  });
});
