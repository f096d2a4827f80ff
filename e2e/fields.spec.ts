import { readFile } from "node:fs/promises";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { expect, test } from "./fixtures";
import { expectAccessible, projectWith } from "./reviewing";

test("fields are made without JSON, get labels from a spreadsheet, and keep them when renamed", async ({ page }) => {
  const { projectId } = await projectWith(page, { "a.pdf": (await tinyOrder(1)).bytes });
  const save = async () => {
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Fields saved.")).toBeVisible();
  };

  await page.goto(`/projects/${projectId}/fields`);
  for (const [name, kind] of [
    ["Customer", "Text"],
    ["Date", "Date"],
    ["Items", "Table"],
  ]) {
    await page.getByRole("button", { name: "Add a field" }).click();
    await page.keyboard.type(name);
    await page.getByLabel(`Kind of ${name}`).selectOption(kind);
  }
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Give this field a name.")).toBeVisible();
  await page.getByLabel("Name of the column").fill("Product");
  await page.getByRole("button", { name: "How Date is written and compared" }).click();
  await page.getByLabel("Compared", { exact: true }).selectOption("By value");
  await expectAccessible(page);
  await save();

  await page.goto(`/projects/${projectId}/exchange`);
  const buffer = Buffer.from("Orders\nfile;buyer;date;product\na.pdf;Ash;03.04.2024;Bolts\n;;;Nuts\n");
  await page.getByLabel("File of labels").setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Read buyer as").selectOption("Customer");
  await expect(page.getByRole("button", { name: "Import 3 values for 1 document" })).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("03/04/2024 in this file means").selectOption("3 April 2024");
  await page.getByRole("button", { name: "Import 4 values for 1 document" }).click();
  await expect(page).toHaveURL(`/projects/${projectId}`);

  await page.goto(`/projects/${projectId}/fields`);
  await page.getByLabel("Name of the field").first().fill("Buyer");
  await save();

  await page.goto(`/projects/${projectId}/exchange`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "For programs: JSON Lines" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).values).toEqual({
    Buyer: "Ash",
    Date: "2024-04-03",
    Items: [{ Product: "Bolts" }, { Product: "Nuts" }],
  });
});

test("label health finds a mistyped label, and mends it on the spot", async ({ page }) => {
  const files = { "schema.json": ORDER_SCHEMA };
  for (const n of [0, 1, 2, 3]) {
    const { bytes, label } = await tinyOrder(n);
    Object.assign(files, {
      [`${n}.pdf`]: bytes,
      [`${n}.json`]: { customer: n === 2 ? "Cedra Clinic" : label.customer },
    });
  }
  const { projectId } = await projectWith(page, files);
  await page.goto(`/projects/${projectId}/health`);
  await expect(page.getByRole("link", { name: "2.pdf" })).toHaveAttribute("href", /review\?document=.*customer/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Change to “Cedar Clinic”" }).click();
  await expect(page.getByText("Changed")).toBeVisible();
  await page.getByRole("button", { name: "Check again" }).click();
  await expect(page.getByText("Nothing looks wrong")).toBeVisible();
});
