import { tinyOrder } from "@/test/tiny-order";
import { expect, test } from "./fixtures";
import { expectAccessible, projectWith } from "./reviewing";

test("a project can answer each document's question, or transcribe it", async ({ page }) => {
  const { projectId, documents } = await projectWith(page, { "a.pdf": (await tinyOrder(1)).bytes });
  async function label(job: string) {
    await page.goto(`/projects/${projectId}/fields`);
    await page.getByLabel("The job").selectOption(job);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Fields saved.")).toBeVisible();
    await page.goto(`/projects/${projectId}/review?document=${documents[0].documentId}`);
  }

  await label("Answer the question that comes with each document");
  await page.getByPlaceholder("Type the question").fill("Who placed the order?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "answer" })).toBeFocused();

  await label("Transcribe each document");
  await expect(page.getByRole("textbox", { name: "transcript" })).toHaveValue(/order/i);
});
