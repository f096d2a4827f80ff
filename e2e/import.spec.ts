import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./reviewing";

const file = (name: string, content: Buffer | object) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)),
});

async function orderFiles(indexes: number[]) {
  const orders = await Promise.all(indexes.map((index) => tinyOrder(index)));
  return orders.flatMap(({ bytes, label }, at) => [
    file(`order-${indexes[at]}.pdf`, bytes),
    file(`order-${indexes[at]}.json`, label),
  ]);
}

test("import, run again with a second batch, move and delete", async ({ page, call }) => {
  const { id: projectId } = await call("createProject", { name: "Imports" });
  await page.goto("/");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Imports" }).click();

  await test.step("a bad file gets its reason, and the report survives a reload", async () => {
    const files = [
      ...(await orderFiles([1, 2, 3])),
      file("schema.json", ORDER_SCHEMA),
      file("blank.pdf", Buffer.alloc(0)),
    ];
    await expect(page.getByText("Drop files, a folder or a ZIP here")).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel("Files to import").setInputFiles(files);
    await expect(page.getByText("7 files imported, 1 not imported.")).toBeVisible();
    await page.reload();
    await expect(page.getByRole("list", { name: "Files" }).getByRole("listitem").first()).toContainText(
      "This file is empty.",
    );
    await expectAccessible(page);
  });

  await test.step("a second batch starts a run like the last", async () => {
    await call("startRun", { projectId, brief: { iterations: 0 } });
    await page.getByRole("link", { name: "Add more" }).click();
    await page.getByLabel("Then run again").check();
    await page.getByLabel("Files to import").setInputFiles(await orderFiles([4]));
    await expect(page.getByRole("heading", { name: "Run 2" })).toBeVisible();
    await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  });

  await test.step("the reviewer goes through the list, labelled or not", async () => {
    await page.goto(`/projects/${projectId}/documents?progress=done`);
    await page.getByRole("link", { name: "order-2.pdf", exact: true }).click();
    await expect(page.getByText("4 of 4 labelled")).toBeVisible();
    await page.getByRole("button", { name: "Next document" }).click();
    await expect(page.getByRole("heading", { name: "order-3.pdf" })).toBeVisible();
  });

  await test.step("move one document and delete another", async () => {
    await page.goto(`/projects/${projectId}/documents`);
    await page.getByLabel("Choose order-1.pdf").check();
    await page.getByRole("button", { name: "Move to test set" }).click();
    await expect(page.getByRole("region", { name: "Held-out test set" })).toContainText("1 of 1 labelled");
    await page.getByLabel("Search by name").fill("ORDER-2");
    await expect(page.getByRole("row")).toHaveCount(2);
    await expectAccessible(page);
    await page.getByLabel("Choose all on this page").check();
    await page.getByRole("button", { name: "Delete", exact: true }).click();
    await page.getByRole("button", { name: "Delete 1 document" }).click();
    await expect(page.getByText("No document matches")).toBeVisible();
  });

  await test.step("the snapshots say what changed", async () => {
    await page.getByRole("link", { name: "Snapshots" }).click();
    await expect(page.getByText("1 document deleted since")).toHaveCount(2);
    await page.getByLabel("From", { exact: true }).selectOption("Snapshot 1");
    const changes = page.getByRole("table", { name: "Changes" });
    await expect(changes.getByRole("row", { name: "order-4.pdf" })).toContainText("Added");
    await expect(changes.getByRole("row", { name: "order-1.pdf" })).toContainText("Moved");
    await expectAccessible(page);
  });
});
