import { Readable } from "node:stream";
import { getRun } from "@/lib/server/runs/get-run";
import { watchRun } from "@/lib/server/runs/watch-run";
import { route } from "@/lib/server/web/route";

/** The page connects again at once, which checks its session anew and keeps proxies from timing the stream out. */
const STREAM_MILLISECONDS = 45_000;

export const GET = route<{ projectId: string; runId: string }>(async ({ request, actor, params }) => {
  const first = await getRun(actor, params);
  const until = Date.now() + STREAM_MILLISECONDS;
  async function* events() {
    for await (const run of watchRun(actor, first, () => request.signal.aborted || Date.now() > until)) {
      yield Buffer.from(`data: ${JSON.stringify(run)}\n\n`);
    }
  }
  return new Response(Readable.toWeb(Readable.from(events())) as ReadableStream, {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    },
  });
});
