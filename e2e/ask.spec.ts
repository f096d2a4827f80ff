import { mkdir, readFile } from "node:fs/promises";
import { startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { expect, test } from "./fixtures";
import { expectAccessible, projectWith } from "./reviewing";

const PAGES = [
  ["Order 4417", "", "Item\tCount\tPrice", "Lamp\t2\t40.00", "Desk\t1\t310.00"],
  ["Late payment bears interest at nine percent."],
];

test("ask about a document, without a model and with one", async ({ page, call, request }, { outputDir }) => {
  await mkdir(outputDir, { recursive: true });
  const bytes = await readFile((await writeTextPdf(outputDir, PAGES)).path);
  const { projectId } = await projectWith(page, { "Größe 1.pdf": bytes });
  async function ask(question: string) {
    await page.getByRole("textbox", { name: "Question" }).fill(question);
    await page.keyboard.press("Enter");
    return page.getByRole("article", { name: question });
  }

  await test.step("passages, regions and Markdown need no model", async () => {
    await page.goto(`/projects/${projectId}/documents`);
    await page.getByRole("link", { name: "Ask about Größe 1.pdf" }).click();
    await page.getByRole("radio", { name: "Regions" }).click();
    await expect(page.getByRole("cell", { name: "310.00" })).toBeVisible();
    await expect(page.getByRole("img", { name: "2. table" })).toBeVisible();
    await page.getByRole("radio", { name: "Ask" }).click();

    const exchange = await ask("What is the interest?");
    await expect(exchange).toContainText("not an answer");
    await exchange.getByRole("link", { name: /Page 2 Late payment/ }).click();
    await expect(
      page.getByRole("figure", { name: "Page 2" }).getByRole("img", { name: "The cited place" }),
    ).toBeVisible();
    await expectAccessible(page);

    // The address now names the citation.
    await page.reload();
    await expect(
      page.getByRole("figure", { name: "Page 2" }).getByRole("img", { name: "The cited place" }),
    ).toBeVisible();
    await expect(exchange).toContainText("not an answer");

    await page.keyboard.press("Control+f");
    await page.getByLabel("Find in the document").fill("310");
    await expect(page.getByRole("figure", { name: "Page 1" }).getByRole("img", { name: "The match" })).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel("Page number").fill("2");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("figure", { name: "Page 2" })).toBeVisible();
    await page.getByRole("radio", { name: "Ask" }).click();

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Markdown" }).click(),
    ]);
    expect(download.suggestedFilename()).toBe("Größe 1.md");
    expect(await readFile(await download.path(), "utf8")).toContain("| Desk | 1 | 310.00 |");
  });

  await test.step("the API reads, searches and asks about any file", async () => {
    const { key } = await call("createApiKey", { projectId, name: "Reader" });
    const data = await readFile((await writeTextPdf(outputDir, PAGES.toReversed())).path);
    const post = async (path: string) =>
      (await request.post(`/api/v1/${path}`, { data, headers: { authorization: `Bearer ${key}` } })).json();
    expect((await post("read")).markdown).toMatch(/^Late payment/);
    expect((await post("search?query=lamp")).pages[0]).toBe(2);
    expect(await post("ask?query=interest")).toMatchObject({ kind: "passages", citations: [{ page: 1 }] });
  });

  await test.step("a model's steps show as they happen, outlast a reload, and start from what came before", async () => {
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    const server = await startModelServer(async (_, index) => {
      if (index === 0) return { json: { skill: "inspection" } };
      if (index === 1) return { toolCalls: [{ name: "search", arguments: { query: "interest" } }] };
      await held;
      return { toolCalls: [{ name: "answer", arguments: { text: "Nine percent", regions: ["p2r1"] } }] };
    });
    const { id } = await call("saveEndpoint", {
      settings: {
        name: "Asking",
        transport: "chat",
        url: server.url,
        models: [{ name: "scripted" }],
      },
    });
    try {
      const exchange = await ask("And in words?");
      await expect(exchange.getByRole("list", { name: "Steps" })).toContainText("Searching: interest");
      await page.reload();
      await expect(page.getByRole("button", { name: "Stop" })).toBeVisible();
      release();
      await expect(exchange).toContainText(/Nine percent.*Cites 1 place/);
      expect(server.requests[1].text).toContain("Already read: 1-2");
      expect(server.requests[1].text).toContain("Asked: What is the interest?");
    } finally {
      await call("removeEndpoint", { id });
      server.close();
    }
  });
});
