// No edit is lost to a reload, a failed save, a colleague or a change of the fields.
import type { Page } from "@playwright/test";
import { startingConfig } from "@/lib/config/config";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { tinyOrder } from "@/test/tiny-order";
import { expect, test } from "./fixtures";
import { field, open, ordersIn, saved, truthOf } from "./orders";
import { expectAccessible, importInto } from "./reviewing";

test("an edit survives an instant move, a reload and a failed save", async ({ page, call }) => {
  const { documents } = await ordersIn(page, 2);
  const stored = async () => (await call("getReview", documents[0])).label["/customer"]?.value;
  await open(page, documents[0], "/customer");
  await expect(page.getByText("0 of 2 labelled")).toBeVisible();

  await field(page, "Customer").fill("Moved on");
  await page.keyboard.press("Alt+n");
  await expect(page.getByRole("heading", { name: "1.pdf" })).toBeVisible();
  await expect.poll(stored).toBe("Moved on");

  await page.keyboard.press("Alt+p");
  await field(page, "Customer").fill("Reloaded");
  await page.reload();
  await expect(field(page, "Customer")).toHaveValue("Reloaded");
  await expect.poll(stored).toBe("Reloaded");

  await page.route("**/saveLabel", (route) => route.abort());
  await field(page, "Customer").fill("Offline");
  await expect(page.getByText("Not saved yet.")).toBeVisible();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(field(page, "Customer")).toHaveValue("Offline");
  expect(await stored()).toBe("Reloaded");
  await page.unroute("**/saveLabel");
  await expect.poll(stored).toBe("Offline");

  await field(page, "Customer").fill("A slip");
  await page.keyboard.press("Control+z");
  await expect(field(page, "Customer")).toHaveValue("Offline");
  await saved(page);
  await page.getByRole("radio", { name: "History" }).click();
  await expect(page.getByRole("list", { name: "History" })).toContainText(/Test admin, .*Customer: “Offline”/);
});

test("one person edits at a time, and one who is taken over mid-word loses nothing", async ({ page, member }) => {
  const { projectId, documents } = await ordersIn(page, 2);
  const other = await member(projectId, "labeller");
  const notice = (on: Page, text: string) => on.getByRole("alert").filter({ hasText: text });

  await test.step("Label hands each a different document, even if both are offered the same", async () => {
    const { promise: held, resolve: release } = withResolvers();
    await other.route("**/takeLease", (route) => held.then(() => route.continue()));
    await other.goto(`/projects/${projectId}/review`);
    await other.waitForURL(/document=/);
    await page.goto(other.url());
    await expect(field(page, "Customer")).toBeEditable();
    release();
    await expect(other).not.toHaveURL(page.url());
    await expect(field(other, "Customer")).toBeEditable();
  });
  const ids = documents.find(({ documentId }) => page.url().includes(documentId));

  await test.step("a second tab only watches", async () => {
    await open(page, ids, "/customer");
    await field(page, "Customer").fill("Mike Bloombe");
    await saved(page);
    const second = await page.context().newPage();
    await open(second, ids);
    await expect(notice(second, "You are editing this document in another tab")).toBeVisible();
    await second.close();
  });

  await test.step("both whole values survive a take-over", async () => {
    await open(other, ids, "/customer");
    await expect(notice(other, "Test admin is editing")).toBeVisible();
    await expect(field(other, "Customer")).not.toBeEditable();
    await other.keyboard.press("Enter");
    await other.getByRole("button", { name: "Take over" }).click();
    await expect(field(other, "Customer")).toBeFocused();
    await other.keyboard.press("Enter");
    await expect(other.getByText("“Mike Bloombe” may be unfinished")).toBeVisible();
    await other.keyboard.type("Tom St");
    await saved(other);
    await page.keyboard.type("r");
    await expect(notice(page, "Test labeller has taken over")).toBeVisible();
    await page.keyboard.type("g");
    await page.keyboard.press("Enter");
    await expect(field(page, "Customer")).not.toBeEditable();
    await expect(notice(other, "was set aside")).toContainText("Mike Bloomberg");
    expect(await truthOf(page, ids)).toEqual({});
    await other.keyboard.type("eyer");
    await other.keyboard.press("Enter");
    for (const each of [other, page]) {
      await expect(notice(each, "was set aside")).toContainText(
        /Test labeller“Tom Steyer”.*Test admin“Mike Bloomberg”/,
      );
    }
    await expectAccessible(page);
    await other.getByRole("button", { name: "Use this instead" }).click();
    await expect.poll(() => truthOf(page, ids)).toEqual({ customer: "Mike Bloomberg" });
    await other.getByRole("radio", { name: "History" }).click();
    await expect(other.getByRole("list", { name: "History" })).toContainText("“Tom Steyer” → “Mike Bloomberg”");
    await other.goto("/");
    await expect(notice(page, "Nobody else is editing")).toBeVisible({ timeout: 10_000 });
  });
});

test("what is typed replaces a value that has just arrived, and outlives a change of the fields", async ({
  page,
  call,
}) => {
  const {
    projectId,
    documents: [ids],
  } = await ordersIn(page, 1);
  await open(page, ids, "/order_number");
  await expect(field(page, "Order number")).toBeFocused();
  await importInto(page, projectId, { "0.json": { order_number: "111" } });
  await expect(field(page, "Order number")).toHaveValue("111");
  await page.keyboard.type("AB-");
  await expect(field(page, "Order number")).toHaveValue("AB-");

  await page.route("**/getReview", (route) => route.abort());
  const { schema: before } = await call("getProject", { projectId });
  const [asNumber] = fromJsonSchema({ properties: { order_number: { type: "number" } } }).fields;
  await call("saveSchema", { projectId, before, schema: { ...before, fields: before.fields.with(0, asNumber) } });
  await page.keyboard.type("12");
  await page.keyboard.press("Enter");
  await page.unroute("**/getReview");
  await expect(page.getByText("The project's fields have changed")).toBeVisible();
  await saved(page);
  expect((await call("getReview", ids)).label["/order_number"]).toMatchObject({ value: "AB-12", state: "drafted" });

  await page.getByRole("button", { name: "Finish" }).click();
  await page.getByRole("button", { name: "Confirm and go on" }).click();
  await expect(page.getByText("“AB-12” is not a number.")).toBeVisible();
});

test("Review hands each person a different document, and asks before a change is left unconfirmed", async ({
  page,
  call,
  member,
}) => {
  const text = { type: "string" };
  const { projectId } = await ordersIn(page, 2, { properties: { customer: text, buyer_order: text } });
  await importInto(page, projectId, { "0.json": { buyer_order: null }, "1.json": { buyer_order: null } });
  const { schema } = startingConfig((await call("getProject", { projectId })).schema);
  const finish = { fields: { buyer_order: { required: true, matches: "B-1" } } };
  const yaml = JSON.stringify({ schema, extract: { method: "names" }, finish });
  const { id: configId } = await call("createConfig", { projectId, yaml });
  await expect(() => call("approveConfig", { projectId, configId, seen: 0, note: "Test" })).toPass();
  const { key } = await call("createApiKey", { projectId, name: "Test" });
  const headers = { authorization: `Bearer ${key}` };
  const send = async (index: number) =>
    (
      await page.request.post(`/api/v1/documents?name=${index}.pdf`, { headers, data: (await tinyOrder(index)).bytes })
    ).json();
  await call("setProcessing", { projectId, percent: 0 });
  const [{ id }] = [await send(2), await send(3)];

  await page.goto(`/projects/${projectId}/process/review`);
  await expect(field(page, "Buyer order")).toBeFocused();
  const other = await member(projectId, "labeller");
  await other.goto(page.url());
  await expect(other.getByRole("heading", { name: "3.pdf" })).toBeVisible();

  await page.keyboard.press("Alt+b");
  await expect(page.getByText("All confirmed")).toBeVisible();
  await field(page, "Customer").fill("Typed over");
  await expect(page.getByText("1 of 2 confirmed")).toBeVisible();
  // The other document was still free when this one was opened.
  await page.getByRole("button", { name: "Next document" }).click();
  await expect(page.getByText("Customer: “Typed over”")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Confirm and go on" }).click();
  await expect(page.getByText("Others are reviewing all that is left")).toBeVisible();
  expect(await (await page.request.get(`/api/v1/documents/${id}`, { headers })).json()).toMatchObject({
    review: "reviewed",
    values: { customer: "Typed over" },
  });
});

function withResolvers() {
  let resolve: () => void;
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
