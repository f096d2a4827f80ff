import type { Page } from "@playwright/test";
import { reviewUrl } from "@/components/documents/review-url";
import { startingConfig } from "@/lib/config/config";
import { openPdf } from "@/lib/documents/open-pdf";
import { imageOf } from "@/lib/documents/raster";
import { drawView } from "@/lib/documents/render-page";
import { confirmedValues } from "@/lib/labels/plain-values";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { callAs, expect, test } from "./fixtures";
import { drag, expectAccessible, importInto, middleOf, onScreen, projectWith, wordsOf } from "./reviewing";

async function ordersIn(page: Page, count: number, schema: object = ORDER_SCHEMA, pages = 1) {
  const orders = await Promise.all(Array.from({ length: count }, (_, index) => tinyOrder(index, pages)));
  const files = Object.fromEntries(orders.map(({ bytes }, index) => [`${index}.pdf`, bytes]));
  return {
    ...(await projectWith(page, { ...files, "schema.json": schema })),
    labels: orders.map(({ label }) => label),
  };
}

async function truthOf(page: Page, ids) {
  const call = callAs(page.request);
  return confirmedValues((await call("getProject", ids)).schema, (await call("getReview", ids)).label);
}

const open = (page: Page, ids, place?: string) => page.goto(reviewUrl(ids.projectId, ids.documentId, place));
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();

test("label from nothing by keyboard and word clicks, then optimize", async ({ page, call }) => {
  const { projectId, documents, labels } = await ordersIn(page, 3);
  const press = (key: string) => page.keyboard.press(key);
  const current = () => documents.findIndex(({ documentId }) => page.url().includes(documentId));

  await test.step("the first document, by hand", async () => {
    await open(page, documents[0]);
    const words = await wordsOf(page, documents[0]);
    await words.click("004170");
    await press("Enter");
    await words.click("Alder");
    await page.keyboard.down("Shift");
    await words.click("Bakery");
    await page.keyboard.up("Shift");
    await press("Enter");
    await drag(page, middleOf(words.find("10")), middleOf(words.find("2024")));
    await expect(field(page, "Date")).toHaveValue("2024-05-10");
    await press("Enter");
    await drag(page, [0.37, 0.222], [0.42, 0.255]);
    await press("y");
    await press("Enter");

    // Whatever the names alone drafted for the table goes, and one row is clicked.
    await press("Alt+b");
    await page.getByRole("button", { name: "Confirm that there are no rows" }).focus();
    for (const word of ["Bolts", "31", "$100.25"]) await words.click(word);
    await page.getByRole("button", { name: "Add 3 more rows like this" }).click();
    await expectAccessible(page);
    await press("Enter");
    await expect(page.getByText("All confirmed")).toBeVisible();
    await saved(page);
    expect(await truthOf(page, documents[0])).toEqual(labels[0]);
    expect((await call("getReview", documents[0])).label["/paid"].source.box.x0).toBeCloseTo(0.37, 2);
  });

  for (const _ of [1, 2]) {
    await test.step("the next, from its draft", async () => {
      const waiting = (await call("getQueue", { projectId, split: "eval" })).next;
      for (const { id } of waiting) {
        await expect.poll(async () => (await call("getReview", { projectId, documentId: id })).isDrafting).toBe(false);
      }
      await press("Enter");
      const label = labels[current()];
      await expect(field(page, "Price, row 4")).toHaveValue(String(label.items[3].price));
      await expect(field(page, "Customer")).toHaveValue(label.customer);
      await expect(field(page, "Order number")).toBeFocused();
      await page.keyboard.type(label.order_number);
      for (const key of ["Enter", "Enter", "Enter", "y", "Enter", "Enter"]) await press(key);
      await saved(page);
      expect(await truthOf(page, documents[current()])).toEqual(label);
    });
  }

  await press("Enter");
  await page.getByRole("link", { name: "Next step" }).click();
  await page.getByRole("button", { name: "New run" }).click();
  await page.getByLabel("Iterations").fill("1");
  await page.getByRole("button", { name: "Start run" }).click();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText(/3 documents/).first()).toBeVisible();
});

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

test("boxes stay on their words, and clicks find them, after rotating and zooming", async ({ page }) => {
  const { documents } = await ordersIn(page, 1);
  await open(page, documents[0], "/customer");
  const words = await wordsOf(page, documents[0]);
  const box = page.getByRole("img", { name: "Where the value is" });

  for (const [turns, zoom, word] of [
    [1, "Zoom out", "Alder"],
    [2, "Zoom out", "Bolts"],
    [3, "Zoom in", "Price"],
    [4, "Zoom in", "Date"],
    [4, "Zoom in", "Alder"],
  ] as const) {
    if (word !== "Alder" || turns === 1) await page.getByRole("button", { name: "Rotate" }).click();
    await page.getByRole("button", { name: zoom }).click();
    await words.click(word, turns);
    await expect(field(page, "Customer")).toHaveValue(word);
    const { x0, y0, x1, y1 } = words.find(word).box;
    const corners = [await onScreen(page, [x0, y0], turns), await onScreen(page, [x1, y1], turns)];
    const { x, y, width, height } = await box.boundingBox();
    const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
    const wanted = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    for (const [index, edge] of [x, y, x + width, y + height].entries())
      expect(Math.abs(edge - wanted[index])).toBeLessThan(1);
  }
});

test("a grid takes a long paste, and the JSON view is validated", async ({ page }) => {
  const { documents } = await ordersIn(page, 1);
  await open(page, documents[0], "/items");
  await expect(page.getByRole("button", { name: /^Confirm/ })).toBeFocused();
  await page.keyboard.press("Alt+b");
  const rows = Array.from({ length: 1000 }, (_, index) => `"Part" ${index}\t${index}\t${index},50`);
  await field(page, "Product, row 1").focus();
  await field(page, "Product, row 1").evaluate(
    (cell, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    `Product\tQuantity\tPrice\r\n${rows.join("\r\n")}\r\n`,
  );
  await expect(field(page, "Product, row 1")).toBeFocused();
  await field(page, "Quantity, row 2").fill("two");
  expect(await page.getByRole("row").count()).toBeLessThan(30);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("“two” is not a number.")).toBeVisible();
  await page.keyboard.type("2");
  await page.keyboard.press("Control+Enter");
  await saved(page);
  const { items } = await truthOf(page, documents[0]);
  expect([items.length, items[1]]).toEqual([1000, { product: '"Part" 1', quantity: 2, price: 1.5 }]);

  await page.getByRole("img", { name: "Remove row 2", exact: true }).click();
  await page.getByRole("radio", { name: "History" }).click();
  await page
    .getByRole("listitem")
    .filter({ hasText: /^Items: 1,000 rows → 999 rows/ })
    .getByText("Put back")
    .click();
  await page.getByRole("radio", { name: "Form" }).click();
  await page.getByRole("button", { name: "Confirm 1,000 rows" }).click();
  await saved(page);
  expect((await truthOf(page, documents[0])).items).toEqual(items);

  await page.getByRole("radio", { name: "JSON" }).click();
  await field(page, "Values as JSON").fill('{"paid": "perhaps"}');
  await expect(page.getByText("neither yes nor no")).toBeVisible();
  await field(page, "Values as JSON").fill('{"customer": "Typed as JSON"}');
  await page.getByRole("button", { name: "Confirm the changes" }).click();
  await expect.poll(() => truthOf(page, documents[0])).toEqual({ customer: "Typed as JSON" });
});

test("a question waits in the inbox until it is answered beside its page", async ({ page }) => {
  const { documents } = await ordersIn(page, 1);
  await open(page, documents[0], "/customer");
  await field(page, "Customer").fill("Alder");
  await page.keyboard.press("Alt+q");
  await page.getByLabel("What is unclear?").fill("With or without the trade?");
  await page.keyboard.press("Enter");
  await expect(field(page, "Date")).toBeFocused();
  await page.keyboard.press("Alt+i");
  await saved(page);
  expect(await truthOf(page, documents[0])).toEqual({});

  await page.getByRole("link", { name: "Questions" }).click();
  await expect(page.getByRole("heading", { name: "Questions" })).toBeVisible();
  await page.getByLabel("Your answer").fill("Always the full name.");
  await expect(page.getByRole("img", { name: "Where the value is" })).toBeVisible();
  await expectAccessible(page);
  await field(page, "Customer").fill("Alder Bakery");
  await page.getByRole("button", { name: "Answer and confirm the value" }).click();
  await expect(page.getByRole("region", { name: "Answered" })).toContainText("Domain note");
  expect(await truthOf(page, documents[0])).toEqual({ customer: "Alder Bakery" });

  await callAs(page.request)("askQuestion", { ...documents[0], place: "/order_number", text: "With the zeros?" });
  await page.reload();
  await field(page, "Order number").fill("004170");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Answered" })).toContainText("With the zeros?");
});

test("a class is one key, and a packet is cut between thumbnails", async ({ page }) => {
  const kinds = { type: "string", enum: ["order", "terms"] };
  const sorted = await ordersIn(page, 2, { properties: { class: kinds } });
  await open(page, sorted.documents[0]);
  await expect(page.getByText("0 of 2 labelled")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("2");
  await expect(page.getByRole("heading", { name: "1.pdf" })).toBeVisible();
  await expect.poll(() => truthOf(page, sorted.documents[0])).toEqual({ class: "terms" });

  const sections = { type: "array", items: { properties: { class: kinds, pages: { type: "array" } } } };
  const { documents } = await ordersIn(page, 1, { properties: { sections } }, 3);
  await expect.poll(async () => (await callAs(page.request)("getReview", documents[0])).isDrafting).toBe(false);
  await open(page, documents[0]);
  for (const [number, isCut] of [
    [2, true],
    [3, false],
  ]) {
    const cut = page.getByRole("button", { name: `Cut before page ${number}` });
    if ((await cut.getAttribute("aria-pressed")) !== String(isCut)) await cut.click();
  }
  await expectAccessible(page);
  for (const key of ["1", "ArrowRight", "2", "Enter"]) await page.keyboard.press(key);
  await expect
    .poll(() => truthOf(page, documents[0]))
    .toEqual({
      sections: [
        { class: "order", pages: [1] },
        { class: "terms", pages: [2, 3] },
      ],
    });
});

test("a packet's sections have fields of their own, with lists inside tables", async ({ page, member }) => {
  const section = (name: string, pages: number[], fields: object) => ({ class: name, pages, fields });
  const parcel = (marks: string[]) => ({ parcels: [{ name: "Crate", marks }] });
  const label = { sections: [section("order", [1], parcel(["Fragile"])), section("terms", [2], { sheet: "1" })] };
  const { projectId, documents } = await projectWith(page, { "a.pdf": (await tinyOrder(0, 2)).bytes, "a.json": label });
  await open(page, documents[0]);

  await page.getByRole("button", { name: "Marks, row 1: 1 item" }).click();
  await field(page, "Marks of row 1, row 2").fill("Heavy");
  await page.keyboard.press("Control+Enter");
  await field(page, "Sheet").focus();
  await expect(page.getByLabel("Page number")).toHaveValue("2");
  await (await wordsOf(page, documents[0])).click("2");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => truthOf(page, documents[0]))
    .toEqual({
      sections: [section("order", [1], parcel(["Fragile", "Heavy"])), section("terms", [2], { sheet: "2" })],
    });

  const viewer = await member(projectId, "viewer");
  await open(viewer, documents[0]);
  await expect(field(viewer, "Sheet")).toHaveValue("2");
  await expect(field(viewer, "Sheet")).not.toBeEditable();

  await viewer.goto(`/projects/${projectId}/documents`);
  await expect(viewer.getByRole("link", { name: "Snapshots" })).toBeVisible();
  await expect(viewer.getByRole("link", { name: "Label health" })).toHaveCount(0);
  const tabs = viewer.getByRole("navigation", { name: "Project" }).getByRole("link");
  await expect(tabs).toHaveText(["Overview", "Documents", "Runs", "Compare", "Process", "Members"]);
});

test("a scan that lies sideways or upside down is shown upright, and its words can be clicked", async ({ page }) => {
  const pdf = await openPdf((await tinyOrder(0)).bytes);
  const scan = await drawView(await pdf.openPage(1), { dpi: 120 });
  pdf.close();
  const photo = async (degrees: number) =>
    (await imageOf(scan)).rotate(degrees, { background: "#888" }).jpeg().toBuffer();
  const files = { "a.jpg": await photo(90), "b.jpg": await photo(192), "schema.json": ORDER_SCHEMA };
  const { documents } = await projectWith(page, files);
  for (const [index, turns] of [3, 2].entries()) {
    await open(page, documents[index], "/customer");
    const words = await wordsOf(page, documents[index]);
    const picture = page.getByRole("img", { name: /^Page 1 of the document/ });
    await expect(picture.locator("..")).toHaveCSS("rotate", `${90 * turns}deg`);
    await words.click("Hinges", turns);
    await expect(field(page, "Customer")).toHaveValue("Hinges");
  }
});
