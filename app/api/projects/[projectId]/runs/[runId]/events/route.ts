import { eventStream } from "@/lib/server/http/event-stream";
import { getRun } from "@/lib/server/runs/get-run";
import { watchRun } from "@/lib/server/runs/watch-run";
import { route } from "@/lib/server/web/route";

/** The page connects again at once, which checks its session anew and keeps proxies from timing the stream out. */
const STREAM_MILLISECONDS = 45_000;

export const GET = route<{ projectId: string; runId: string }>(async ({ request, actor, params }) => {
  const first = await getRun(actor, params);
  const until = Date.now() + STREAM_MILLISECONDS;
  return eventStream(watchRun(actor, first, () => request.signal.aborted || Date.now() > until));
});
