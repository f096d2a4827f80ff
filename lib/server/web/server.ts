// The web process, started by `doctune serve` with its host, its port and its mode.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import next from "next";
import { installedPath } from "@/lib/server/home";
import { publicUrl } from "@/lib/server/http/address";
import { CLIENT_ADDRESS_HEADER, clientAddress, PATH_HEADER, refusalOf, securityHeaders } from "@/lib/server/http/guard";
import { randomToken } from "@/lib/server/secrets";
import { answersMonitor, observe } from "./monitoring";

const [hostname, port, mode] = process.argv.slice(2);
const dev = mode === "development";
const address = new URL(publicUrl());

process.once("disconnect", () => process.exit());

// A large upload over a slow line may take longer than Node's default of five minutes.
const server = createServer({ requestTimeout: 60 * 60_000, keepAliveTimeout: 65_000 });
const app = next({ dev, dir: installedPath(), hostname, port: Number(port), httpServer: server });
await app.prepare();
const handle = app.getRequestHandler();

/** A body that was refused halfway would block whichever request next uses its connection. */
function discardUnread(request: IncomingMessage, response: ServerResponse): void {
  const { socket } = request;
  response.once("finish", () => {
    if (request.complete) return;
    if (request.destroyed) socket.end();
    else request.removeAllListeners("data").removeAllListeners("readable").resume();
  });
}

server.on("request", (request, response) => {
  if (answersMonitor(request, response)) return;
  observe(request, response);
  const refusal = refusalOf(request, address);
  if (refusal) {
    response.writeHead(403, { "content-type": "application/json" });
    response.end(JSON.stringify({ error: { code: "forbidden", message: refusal } }));
    return;
  }
  const headers = securityHeaders({ nonce: randomToken(), dev });
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  // Next.js takes the nonce for its scripts from the request.
  request.headers["content-security-policy"] = headers["content-security-policy"];
  request.headers[CLIENT_ADDRESS_HEADER] = clientAddress(request, address);
  request.headers[PATH_HEADER] = request.url;
  discardUnread(request, response);
  void handle(request, response);
});
server.listen(Number(port), hostname, () => process.send?.("ready"));
