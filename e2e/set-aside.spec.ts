import { readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { writeSmallSample } from "@/test/small-sample";
import { writeTextPdf } from "@/test/text-pdf";
import { expect, temporaryHome, test } from "./fixtures";
import { expectAccessible, projectWith } from "./reviewing";

const tableNamed = (name: string) => ({ name, mimeType: "text/csv", buffer: Buffer.from("Id,Name\nV1,Larch Ltd\n") });

test("a colleague decides on a document that was set aside, after the fields have changed", async ({
  page,
  call,
  member,
}) => {
  const folder = await temporaryHome();
  await writeSmallSample(folder, { eval: 12, test: 0 });
  const files = {};
  for (const name of await readdir(path.join(folder, "eval")))
    files[name] = await readFile(path.join(folder, "eval", name));
  const letter = await writeTextPdf(folder, [["Dear neighbour, our garden party takes place next Sunday"]]);
  const data = await readFile(letter.path);
  await rm(folder, { recursive: true });
  const { projectId } = await projectWith(page, files);
  const { schema: before } = await call("getProject", { projectId });
  const { id: configId } = await call("createConfig", { projectId, yaml: JSON.stringify({ schema: before }) });
  await expect(() => call("approveConfig", { projectId, configId, seen: 0, note: "Test" })).toPass();
  const [home, dialog] = [`/projects/${projectId}`, page.getByRole("dialog")];

  await page.goto(`${home}/process/lookups`);
  await page.getByRole("button", { name: "Add a look-up" }).click();
  await dialog.getByLabel("Table").setInputFiles(tableNamed("wrong.csv"));
  await dialog.getByLabel("Match the field").selectOption("Invoice number");
  await dialog.getByLabel("Table").setInputFiles(tableNamed("orders.csv"));
  await expect(dialog).toContainText("orders.csv");
  await expect(dialog.getByRole("option", { name: "Invoice number", selected: true })).toBeAttached();
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  for (const title of ["Vendor", "Total"]) await page.getByRole("checkbox", { name: title }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  const fields = before.fields.map((field) => (field.name === "total" ? { ...field, id: "fee", name: "fee" } : field));
  await call("saveSchema", { projectId, before, schema: { ...before, fields } });
  await page.reload();
  await expect(page.getByRole("checkbox", { name: "Total" })).toBeChecked();
  await page.getByRole("checkbox", { name: "Fee" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("the live config does not read Fee")).toBeVisible();

  const colleague = await member(projectId, "labeller");
  const { id: batchId } = await call("startBatch", { projectId });
  await page.request.put(`/api/projects/${projectId}/batches/${batchId}/files?name=letter.pdf`, { data });
  await page.goto(`${home}/process/${batchId}`);
  await expect(page.getByRole("row", { name: "letter.pdf" })).toContainText("Set aside");
  await page.getByLabel("Assign to").selectOption("Test labeller");
  await expect(page.getByText("Assigned 1 document")).toBeVisible();
  await page.goto(home);
  await expect(page.getByText("This is for the people that they are assigned to.")).toBeVisible();

  await colleague.goto(home);
  await colleague.getByRole("link", { name: "Review them" }).click();
  await expect(colleague.getByRole("note")).toHaveText([/another kind of document/]);
  await colleague.getByRole("button", { name: "It belongs here" }).click();
  await expect(colleague.getByRole("note")).toHaveText([/Look-up invoice_number/, /Total/]);
  await page.goto(`${home}/process/lookups`);
  await expectAccessible(page);
});
