import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { type Call, callAs, expect } from "./fixtures";

type Files = Record<string, Buffer | object>;

/** Imports files as the browser does it. */
export async function importInto(page: Pick<Page, "request">, projectId: string, files: Files) {
  const call: Call = callAs(page.request);
  const { id: importId } = await call("startImport", { projectId });
  for (const [name, data] of Object.entries(files)) {
    await page.request.put(`/api/projects/${projectId}/imports/${importId}/files`, { params: { name }, data });
  }
  await call("submitImport", { projectId, importId });
  await expect
    .poll(async () => (await call("getImport", { projectId, importId })).status, { intervals: [100] })
    .toBe("finished");
}

/** A new project with these files. Returns its documents in the order of their names. */
export async function projectWith(page: Pick<Page, "request">, files: Files) {
  const call: Call = callAs(page.request);
  const { id: projectId } = await call("createProject", { name: "Orders" });
  await importInto(page, projectId, files);
  const { documents } = await call("listDocuments", { projectId });
  return { projectId, documents: documents.map(({ id }) => ({ projectId, documentId: id })) };
}

/** Where a point of the page, in fractions, is on the screen. It goes by the picture, not by anything laid over it. */
export async function onScreen(page: Page, [x, y]: number[], quarterTurns = 0) {
  const picture = page.getByRole("img", { name: /^Page \d+ of the document/ });
  const frame = await picture.boundingBox();
  for (let turn = 0; turn < quarterTurns; turn++) [x, y] = [1 - y, x];
  return { x: frame.x + x * frame.width, y: frame.y + y * frame.height };
}

export const middleOf = ({ box }) => [(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2];

export async function drag(page: Page, from: number[], to: number[]) {
  const [start, end] = [await onScreen(page, from), await onScreen(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/** The words of the open document, once they can be clicked. */
export async function wordsOf(page: Page, ids: { projectId: string; documentId: string }) {
  const words = await callAs(page.request)("getWords", ids);
  await expect(page.getByPlaceholder("Find", { exact: true })).toBeVisible();
  await expect(page.locator("figure [aria-hidden].inset-0")).toBeVisible();
  const find = (text: string) => words.find((word) => word.text === text);
  async function click(text: string, quarterTurns = 0) {
    const { x, y } = await onScreen(page, middleOf(find(text)), quarterTurns);
    await page.mouse.click(x, y);
  }
  return { find, click };
}

export async function expectAccessible(page: Page) {
  await expect(page).toHaveTitle(/./);
  // Colours are measured as they stand, so nothing may be fading, as a toast does when it leaves.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
  const { violations } = await new AxeBuilder({ page }).exclude("[data-sonner-toaster]").analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
