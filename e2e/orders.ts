import type { Page } from "@playwright/test";
import { reviewUrl } from "@/components/documents/review-url";
import { confirmedValues } from "@/lib/labels/plain-values";
import { ORDER_SCHEMA, tinyOrder } from "@/test/tiny-order";
import { callAs, expect } from "./fixtures";
import { projectWith } from "./reviewing";

export async function ordersIn(page: Page, count: number, schema: object = ORDER_SCHEMA, pages = 1) {
  const orders = await Promise.all(Array.from({ length: count }, (_, index) => tinyOrder(index, pages)));
  const files = Object.fromEntries(orders.map(({ bytes }, index) => [`${index}.pdf`, bytes]));
  return {
    ...(await projectWith(page, { ...files, "schema.json": schema })),
    labels: orders.map(({ label }) => label),
  };
}

export async function truthOf(page: Page, ids) {
  const call = callAs(page.request);
  return confirmedValues((await call("getProject", ids)).schema, (await call("getReview", ids)).label);
}

export const open = (page: Page, ids, place?: string) => page.goto(reviewUrl(ids.projectId, ids.documentId, place));
export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();
