import { chunk } from "es-toolkit";
import { ImapFlow } from "imapflow";
import { DocTuneError } from "@/lib/errors";
import { checkSize } from "@/lib/exchange/import-limits";
import { checkedLookup, PATIENCE_MILLISECONDS } from "./network";
import type { Opened } from "./settings";
import type { Offer, Source } from "./transport";

const TLS_PORT = 993;
const LONGEST_SUBJECT = 200;

function offerOf(client: ImapFlow, uidValidity: bigint, uid: number): Offer {
  async function fetchOne(query: Parameters<ImapFlow["fetchOne"]>[1]) {
    const message = await client.fetchOne(String(uid), query, { uid: true });
    if (!message) throw new DocTuneError("conflict", "A message was moved before it could be read.");
    return message;
  }
  return {
    version: `${uidValidity} ${uid}`,
    async fetch() {
      const { envelope, size = 0 } = await fetchOne({ envelope: true, size: true });
      const subject = envelope?.subject?.slice(0, LONGEST_SUBJECT) ?? "";
      const name = `${subject.replace(/[/\\]/g, " ").trim() || "message"}.eml`;
      async function* content() {
        checkSize(name, size);
        yield (await fetchOne({ source: true })).source as Buffer;
      }
      const metadata = { from: envelope?.from?.[0]?.address?.slice(0, LONGEST_SUBJECT) ?? null, subject };
      return { name, reference: envelope?.messageId ?? "", metadata, content: content() };
    },
  };
}

/** The mailbox is opened read-only, so its messages stay unread for people who use it too. */
export const mailboxSource: Source<Opened<"from-mailbox">> = {
  async *list({ host, port, user, secret, mailbox, isPrivate }) {
    const client = new ImapFlow({
      host,
      port,
      secure: port === TLS_PORT,
      // Left undefined, STARTTLS is used only where the server offers it.
      doSTARTTLS: port === TLS_PORT || isPrivate ? undefined : true,
      auth: { user, pass: secret },
      tls: { lookup: await checkedLookup(host, isPrivate) },
      connectionTimeout: PATIENCE_MILLISECONDS,
      disableAutoIdle: true,
      logger: false,
    });
    // The command that was under way fails too, and that is where it is handled.
    client.on("error", () => {});
    try {
      await client.connect().catch((cause) => {
        const problem = cause.authenticationFailed ? "refused the user's name or password" : "cannot be reached";
        throw new DocTuneError("unavailable", `${host} ${problem}.`, { cause });
      });
      const { uidValidity } = await client.mailboxOpen(mailbox, { readOnly: true }).catch((cause) => {
        throw new DocTuneError("unavailable", `${user} has no mailbox named ${mailbox}.`, { cause });
      });
      const uids = await client.search({ deleted: false }, { uid: true });
      if (!uids) throw new DocTuneError("unavailable", `${host} did not list its messages.`);
      for (const some of chunk(uids, 1000)) yield some.map((uid) => offerOf(client, uidValidity, uid));
    } finally {
      await client.logout().catch(() => client.close());
    }
  },
};
