import { watchAnswer } from "@/lib/server/assistant/watch-answer";
import { eventStream } from "@/lib/server/web/event-stream";
import { jsonBody, route } from "@/lib/server/web/route";

export const POST = route<{ projectId: string; documentId: string }>(async ({ request, actor, params }) => {
  const { query } = Object(await jsonBody(request, 1));
  const input = { projectId: params.projectId, document: params.documentId, query, signal: request.signal };
  return eventStream(await watchAnswer(actor, input));
});
