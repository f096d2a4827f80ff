import { rm } from "node:fs/promises";
import { emlOf } from "@/test/mail";
import { hasDovecot, startMailbox } from "@/test/services";
import { startReceiver } from "@/test/webhook-receiver";
import { codesProject } from "./connected-project";
import { expect, temporaryHome, test } from "./fixtures";
import { expectAccessible } from "./reviewing";

test("a mail with a PDF becomes a verified webhook, by way of a look-up and a review", async ({ page, call }) => {
  test.skip(!hasDovecot, "Dovecot is not installed.");
  const folder = await temporaryHome();
  const [{ projectId, order }, mailbox, receiver] = await Promise.all([
    codesProject(page.request, folder),
    startMailbox(),
    startReceiver(),
  ]);
  const dialog = page.getByRole("dialog");
  async function add(button: string, entries: Record<string, string>) {
    await page.getByRole("button", { name: button }).click();
    for (const [label, text] of Object.entries(entries)) await dialog.getByLabel(label, { exact: true }).fill(text);
    await dialog.getByLabel("It is on a private network").check();
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
  }

  try {
    await call("setProcessing", { projectId, percent: 100 });
    await mailbox.client.append("INBOX", emlOf("March", [{ name: "order.pdf", bytes: await order("K47") }]));
    await page.goto(`/projects/${projectId}/process`);
    await page.getByRole("link", { name: "Look-ups" }).click();
    await page.getByRole("button", { name: "Add a look-up" }).click();
    const buffer = Buffer.from("Order;Code;Buyer\n9001;K-48;Leeds\n9002;K-48;York\n9003;K-49;Hull\n");
    await dialog.getByLabel("Table").setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer });
    await dialog.getByLabel("Name in results").fill("order");
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(page.getByText("Code is matched to “Code” and gives “Order”.")).toBeVisible();

    await page.getByRole("link", { name: "Process documents" }).click();
    await page.getByRole("link", { name: "Sources and destinations" }).click();

    await add("Add a destination", { Name: "Accounts", Address: receiver.url });
    const signingKey = await page.getByLabel("Signing key", { exact: true }).inputValue();
    await page.keyboard.press("Escape");

    const { host, port, user } = mailbox.settings;
    await add("Add a source", { Name: "Orders", "IMAP server": host, Port: `${port}`, User: user, Password: "wrong" });
    await expect(dialog).toContainText("refused the user's name or password");
    await dialog.getByLabel("Password").fill(mailbox.password);
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(page.getByText("Last looked at")).toBeVisible();

    await expect.poll(async () => (await call("listBatches", { projectId })).waiting).toBe(1);
    expect(receiver.events(signingKey)).toEqual([]);
    await page.goto(`/projects/${projectId}/process/review`);
    await expect(page.getByRole("heading", { name: "March.eml/order.pdf" })).toBeVisible();
    await expect(page.getByText("No row of order matches.")).toBeVisible();
    await page.getByRole("textbox", { name: "Code", exact: true }).fill("K48");
    await page.keyboard.press("Enter");
    await expect(page.getByText("More than one row of order matches.")).toBeVisible();
    await page.getByRole("button", { name: "Finish" }).click();
    await expect(dialog.getByRole("button", { name: "Leeds" })).toBeVisible();
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "York" }).click();
    await expect(page.getByText("Nothing is waiting for review")).toBeVisible();

    await expect
      .poll(() => receiver.events(signingKey))
      .toMatchObject([
        {
          type: "document.reviewed",
          data: { values: { code: "K48" }, lookups: { order: { id: "9002" } }, metadata: { subject: "March" } },
        },
      ]);
    await page.goto(`/projects/${projectId}/process/connections`);
    await page.getByRole("button", { name: "Deliveries" }).click();
    await expect(dialog.getByRole("row", { name: /order\.pdf/ })).toContainText("Delivered");
    await dialog.getByRole("button", { name: "Send again" }).click();
    await expect.poll(() => receiver.events(signingKey).length).toBe(2);
    expect(receiver.events(signingKey)[1].id).toBe(receiver.events(signingKey)[0].id);
  } finally {
    // The other tests share this server, which would go on looking at the mailbox.
    for (const { id: connectionId } of await call("listConnections", { projectId }))
      await call("removeConnection", { projectId, connectionId });
    await Promise.all([mailbox.stop(), receiver.stop(), rm(folder, { recursive: true })]);
  }
});
