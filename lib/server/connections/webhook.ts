import { Webhook } from "standardwebhooks";
import { request } from "./network";
import type { Opened } from "./settings";
import type { Destination } from "./transport";

/** Signed as the Standard Webhooks specification says. */
export const webhook: Destination<Opened<"webhook">> = {
  async send({ url, isPrivate, secret }, { id, ...event }) {
    const [body, now] = [JSON.stringify(event), new Date()];
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": new Webhook(secret).sign(id, now, body),
    };
    await (await request(url, { method: "POST", headers, body, isPrivate })).body?.cancel();
  },
};
