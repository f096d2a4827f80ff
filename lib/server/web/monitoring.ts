import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { collectDefaultMetrics, Gauge, Histogram, register } from "prom-client";
import { hashBytes } from "@/lib/hash";
import { db } from "@/lib/server/db";
import { log } from "@/lib/server/log";

collectDefaultMetrics();

const requests = new Histogram({
  name: "doctune_request_seconds",
  help: "How long requests took",
  labelNames: ["area", "status"],
});

const COUNTED = [
  { name: "doctune_runs", help: "Runs", table: "Run", column: "status" },
  { name: "doctune_imports", help: "Imports", table: "Import", column: "status" },
  { name: "doctune_documents", help: "Documents sent for processing", table: "Job", column: "status" },
  { name: "doctune_reviews", help: "Those documents by their review", table: "Job", column: "review" },
];

// Counted in Postgres, so they cover every worker.
for (const { name, help, table, column } of COUNTED) {
  new Gauge({
    name,
    help,
    labelNames: [column],
    async collect() {
      const rows = await db().$queryRawUnsafe<{ value: string; count: number }[]>(
        `SELECT ${column}::text AS value, count(*)::int FROM "${table}" GROUP BY 1`,
      );
      this.reset();
      for (const { value, count } of rows) this.set({ [column]: value }, count);
    },
  });
}

/** Times and logs a request. Queries and one-time links are left out, since they carry names and secrets. */
export function observe({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const path = url.split("?")[0].replace(/^\/join\/.*/, "/join/…");
  const stop = requests.startTimer({ area: path.startsWith("/api/v1/") ? "api" : "app" });
  response.once("close", () => {
    const status = response.statusCode;
    log.info({ method, path, status, milliseconds: Math.round(1000 * stop({ status })) }, "Request");
  });
}

function hasMetricsToken({ headers }: IncomingMessage): boolean {
  const token = process.env.DOCTUNE_METRICS_TOKEN;
  const digest = (text = "") => Buffer.from(hashBytes(text));
  return Boolean(token) && timingSafeEqual(digest(headers.authorization), digest(`Bearer ${token}`));
}

type Answer = [status: number, type: string, body: string];

const ANSWERS: Record<string, (request: IncomingMessage) => Promise<Answer>> = {
  async "/health"() {
    await db().$queryRaw`SELECT 1`;
    return [200, "application/json", '{"status":"ok"}'];
  },
  "/metrics": async (request) =>
    hasMetricsToken(request)
      ? [200, register.contentType, await register.metrics()]
      : [401, "text/plain", "Set DOCTUNE_METRICS_TOKEN on the server, and send it as a bearer token.\n"],
};

/** Answers /health and /metrics under any host name, as monitors use their own. Says whether it was one of them. */
export function answersMonitor(request: IncomingMessage, response: ServerResponse): boolean {
  if (!request.url || !Object.hasOwn(ANSWERS, request.url)) return false;
  ANSWERS[request.url](request)
    .catch((err): Answer => {
      log.warn({ err }, "A health check failed");
      return [503, "application/json", '{"status":"no database"}'];
    })
    .then(([status, type, body]) =>
      response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body),
    );
  return true;
}
