import { mkdir, readFile, writeFile } from "node:fs/promises";
import yauzl from "yauzl";
import { doctune } from "@/test/server";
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
  await expect(page).toHaveURL(`/projects/${projectId}/documents`);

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

test("a change of fields is previewed and undone, and no edit is lost to a colleague or to a click", async ({
  page,
  call,
}) => {
  const files = {
    "schema.json": { type: "object", properties: { customer: { type: "string" }, sum: { type: "string" } } },
  };
  for (const [n, sum] of ["$9,100.00", "AB-12", "2636"].entries()) {
    Object.assign(files, { [`${n}.pdf`]: (await tinyOrder(n)).bytes, [`${n}.json`]: { customer: `Firm ${n}`, sum } });
  }
  const { projectId } = await projectWith(page, files);
  const labels = async () => (await page.request.get(`/api/projects/${projectId}/labels?format=json`)).json();
  const before = await labels();
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  async function staysAfter(leave: () => Promise<unknown>) {
    const url = page.url();
    await Promise.all([page.waitForEvent("dialog").then((question) => question.dismiss()), leave()]);
    expect(page.url()).toBe(url);
  }

  await test.step("the fields", async () => {
    await page.goto(`/projects/${projectId}`);
    await page.getByRole("link", { name: "Fields", exact: true }).click();
    await page.getByLabel("Kind of sum").selectOption("Amount");
    await page.getByRole("button", { name: /^Remove.*customer/ }).click();
    await staysAfter(() => page.getByRole("link", { name: "Runs", exact: true }).click());
    await staysAfter(() => page.evaluate(() => history.back()));

    const { schema } = await call("getProject", { projectId });
    const fields = [...schema.fields, { id: "note", name: "note", kind: "text" }];
    await call("saveSchema", { projectId, before: schema, schema: { ...schema, fields } });
    await button("Save").click();
    await expect(dialog).toContainText("“note” was added. Their changes are kept");
    await expect(dialog.getByRole("row", { name: /Set aside/ })).toContainText("customer3");
    await expect(dialog.getByRole("row", { name: /To confirm again/ })).toContainText("“AB-12”");
    await expect(dialog.getByRole("row", { name: /Rewritten/ })).toContainText("“$9,100.00” → “9100”");
    await expectAccessible(page);
    expect(await labels()).toEqual(before);
    await button("Save the changes").click();
    await expect(page.getByLabel("Kind of note")).toBeVisible();
    await expect(page.getByRole("region", { name: "History" })).toContainText("“customer” was removed.");
    await button("Undo").click();
    await expect(dialog.getByRole("row", { name: /customer/ })).toContainText("Back");
    await button("Save the changes").click();
    await expect.poll(labels).toEqual(before);
    await expect(button("Save")).toBeDisabled();
  });

  await test.step("a skill", async () => {
    await page.goto(`/projects/${projectId}/skills`);
    const [{ name, text }] = await call("listSkills", { projectId });
    await button("Edit").click();
    await page.getByLabel("The skill's text").fill(`${text}\nStamps fade.`);
    await staysAfter(() => button("Cancel").click());
    await staysAfter(() => page.getByRole("link", { name: "Runs", exact: true }).click());
    await call("saveSkill", { projectId, replaces: name, before: text, text: `${text}\nInk runs.` });
    await button("Save").click();
    await expect(page.getByLabel("Their version")).toHaveValue(/Ink runs/);
    await expect(page.getByLabel("Your version")).toHaveValue(/Stamps fade/);
    await button("Save over their version").click();
    await expect(page.getByRole("button", { name: `${name.replaceAll("-", " ")} Edited` })).toBeEnabled();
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

test("names with dots, slashes and spaces last from the editor through labels and a run to extract", async ({
  page,
  call,
  app,
}, testInfo) => {
  const [number, customer, items, column] = ["Order no. / ref", "buyer.name", "line items", "a/b ~ [c]"];
  const orders = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((index) => tinyOrder(index)));
  const truths = orders.map(({ label }) => ({
    [number]: label.order_number,
    [customer]: label.customer,
    [items]: label.items.map((item) => ({ [column]: String(item.quantity) })),
  }));
  const { projectId } = await projectWith(
    page,
    Object.fromEntries(orders.slice(0, 6).map(({ bytes }, index) => [`${index}.pdf`, bytes])),
  );

  await page.goto(`/projects/${projectId}/fields`);
  for (const name of [number, customer, items]) {
    await page.getByRole("button", { name: "Add a field" }).click();
    await page.keyboard.type(name);
  }
  await page.getByLabel(`Kind of ${items}`).selectOption("Table");
  await page.getByLabel("Name of the column").fill(column);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Fields saved.")).toBeVisible();

  const rows = orders
    .slice(0, 6)
    .flatMap(({ label }, index) =>
      label.items.map((item) => [`${index}.pdf`, label.order_number, label.customer, item.quantity]),
    );
  const csv = [["file", number, customer, column], ...rows].join("\n");
  await call("importLabelFile", { projectId, name: "labels.csv", base64: btoa(csv), apply: true });
  const { documents } = await call("listDocuments", { projectId });
  await page.goto(`/projects/${projectId}/review?document=${documents[0].id}`);
  await expect(page.getByRole("textbox", { name: /buyer.name/i })).toHaveValue(orders[0].label.customer);
  const exported = await (await page.request.get(`/api/projects/${projectId}/labels?format=json`)).json();
  expect(exported.map(({ values }) => values)).toEqual(truths.slice(0, 6));

  const { id: runId } = await call("startRun", { projectId, brief: { iterations: 1 } });
  await page.goto(`/projects/${projectId}/runs/${runId}`);
  await expect(page.getByText("Finished", { exact: true })).toBeVisible({ timeout: 120_000 });
  const configId = (await call("getRun", { projectId, runId })).iterations[1].config.id;
  const zip = await page.request.get(`/api/projects/${projectId}/configs/${configId}/download`);
  const archive = await yauzl.fromBufferPromise(await zip.body());
  await mkdir(testInfo.outputPath("learned"));
  for await (const entry of archive.eachEntry())
    await writeFile(testInfo.outputPath(entry.fileName), await archive.openReadStreamPromise(entry));

  const [config, document, out] = ["config.yaml", "new.pdf", "out"].map((name) => testInfo.outputPath(name));
  await writeFile(document, orders[6].bytes);
  await doctune(app.home, ["extract", "--config", config, document, "--out", out, "--details"]);
  expect(JSON.parse(await readFile(`${out}/new.json`, "utf8"))).toEqual(truths[6]);
  expect(Object.keys(JSON.parse(await readFile(`${out}/new.details.json`, "utf8")))).toEqual(
    expect.arrayContaining(["/Order no. ~1 ref", "/buyer.name", "/line items/0/a~1b ~0 [c]"]),
  );
});
