import { DocTuneError, type ErrorCode } from "@/lib/errors";
import { type SignedIn, whoIsSignedIn } from "@/lib/server/accounts/auth";
import { explained, forPeople } from "@/lib/server/faults";
import { RateLimited } from "@/lib/server/http/rate-limit";
import { log } from "@/lib/server/log";
import { parseJson } from "@/lib/values/parse-json";

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  "signed-out": 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  "too-many": 429,
  unavailable: 503,
};

/** No one is left to answer, and whatever broke off did so for that reason. */
const CLIENT_LEFT = 499;

function errorResponse(err: unknown): Response {
  const known = explained(err);
  if (!known) log.error({ err }, "A request failed");
  else if (known.code === "unavailable") log.warn({ err }, known.message);
  const { code, message } = forPeople(err);
  const headers = err instanceof RateLimited ? { "retry-after": String(err.seconds) } : undefined;
  return Response.json({ error: { code, message } }, { status: known ? STATUS[code] : 500, headers });
}

type Context<Params> = { request: Request; params: Params };

/** A route handler that anyone may call. Whatever it throws is answered as a JSON error. */
export function openRoute<Params = Record<string, never>>(handle: (context: Context<Params>) => Promise<Response>) {
  return async (request: Request, context: { params: Promise<Params> }): Promise<Response> => {
    try {
      return await handle({ request, params: await context.params });
    } catch (error) {
      return request.signal.aborted ? new Response(null, { status: CLIENT_LEFT }) : errorResponse(error);
    }
  };
}

/** A route handler for a signed-in person. It must pass `actor` to an operation, which checks what they may do. */
export function route<Params = Record<string, never>>(
  handle: (context: Context<Params> & { actor: SignedIn }) => Promise<Response>,
) {
  return openRoute<Params>(async (context) => {
    const actor = await whoIsSignedIn(context.request.headers);
    if (!actor) throw new DocTuneError("signed-out", "You are signed out. Sign in and try again.");
    return handle({ ...context, actor });
  });
}

export const cutOff = (cause: unknown) =>
  new DocTuneError("invalid", "The upload was cut off or is not well formed.", { cause });

/** A request's body. A connection that breaks is the sender's affair, and must not pass for the database's. */
export async function* bodyOf(request: Request): AsyncGenerator<Uint8Array> {
  try {
    // Cancelled, it would take the connection with it, and a sender who is refused early would never hear why.
    yield* request.body?.values({ preventCancel: true }) ?? [];
  } catch (error) {
    throw cutOff(error);
  }
}

/** The body of a request, which is refused as soon as it passes the limit. */
export async function withinLimit(content: AsyncIterable<Uint8Array>, megabytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    if (size > megabytes * 2 ** 20) throw new DocTuneError("too-large", `This request is larger than ${megabytes} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function jsonBody(request: Request, megabytes = 32): Promise<unknown> {
  const body = await withinLimit(bodyOf(request), megabytes);
  return parseJson(new TextDecoder().decode(body), "The body of this request");
}
