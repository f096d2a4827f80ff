import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** A team's own server. It keeps every request, and answers with `status`. */
export async function startReceiver() {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ body: await text(request), headers: request.headers });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    status: 200,
    /** Throws unless each was signed with this key. */
    events: (signingKey: string) =>
      requests.map(({ body, headers }) => ({
        id: headers["webhook-id"],
        ...new Webhook(signingKey).verify(body, headers),
      })),
    stop: () => server.close(),
  };
  return receiver;
}
