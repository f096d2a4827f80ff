import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** A team's own server. It keeps every request, and answers with `status`. */
export async function startReceiver() {
  const requests: { body: string; headers: Record<string, string> }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ body: await text(request), headers: request.headers as Record<string, string> });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`,
    status: 200,
    /** Throws unless each was signed with this key. */
    events: (signingKey: string) =>
      requests.map(({ body, headers }) => ({
        id: headers["webhook-id"],
        ...(new Webhook(signingKey).verify(body, headers) as object),
      })),
    stop: () => server.close(),
  };
  return receiver;
}
