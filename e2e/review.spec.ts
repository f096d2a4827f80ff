import { openPdf } from "@/lib/documents/open-pdf";
import { imageOf } from "@/lib/documents/raster";
import { drawView } from "@/lib/documents/render-page";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { callAs, expect, test } from "./fixtures";
import { field, open, ordersIn, saved, truthOf } from "./orders";
import { drag, expectAccessible, middleOf, onScreen, projectWith, wordsOf } from "./reviewing";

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
