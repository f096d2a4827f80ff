import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { writeSample } from "@/lib/sample/write-sample";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./reviewing";

test("unlabelled documents get proposed fields, drafts and an approved config", async ({ page, call }) => {
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-day-zero-"));
  await writeSample(folder, { documents: 8, scans: 0, seed: 1 });
  const files = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".pdf"));
  const { id: projectId } = await call("createProject", { name: "Invoices" });
  const home = `/projects/${projectId}`;
  await page.goto(home);
  await page.getByLabel("Files to import").setInputFiles(files.map((name) => path.join(folder, name)));
  await page.getByRole("link", { name: "Next step" }).click();
  await page.getByRole("link", { name: "Propose fields" }).click();
  await rm(folder, { recursive: true });

  await page.getByLabel("Start from").selectOption("Template: Bank statement");
  await expect(page.getByLabel("Use closing_balance")).toBeChecked();
  await page.getByLabel("Start from").selectOption("From your documents");
  await expect(page.getByLabel("Use quantity in line_items")).toBeChecked();
  await page.getByText("less sure of").click();
  await expectAccessible(page);
  await page.getByLabel("Use invoice_date").uncheck();
  await page.getByLabel("Name of invoice_number").fill("Invoice number");
  await page.getByRole("button", { name: /^Use \d+ fields/ }).click();
  await page.getByRole("link", { name: "Check the drafts" }).click();
  await expect(page.getByRole("textbox", { name: "Invoice number" })).toHaveValue(/\d/);
  const { schema } = await call("getProject", { projectId });
  expect(schema.fields.map(({ name }) => name)).not.toContain("invoice_date");

  await page.goto(`${home}/configs/new`);
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByRole("list", { name: "Values" })).toContainText(/Invoice number.*\d+% sure/);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Approve…" }).click();
  await page.getByLabel("Why it should go live despite a failed check").fill("A pilot: every result is reviewed.");
  await page.getByRole("button", { name: "Approve and go live" }).click();
  await page.getByRole("link", { name: "Live: process documents" }).click();
  await expect(page.getByText("The live config has not been measured")).toBeVisible();
});
