import { Readable } from "node:stream";

/** Server-sent events, each one JSON value. */
export function eventStream(events: AsyncIterable<unknown>): Response {
  const lines = Readable.from(events).map((event) => Buffer.from(`data: ${JSON.stringify(event)}\n\n`));
  return new Response(Readable.toWeb(lines) as ReadableStream, {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    },
  });
}
