import { DocTuneError, type ErrorCode } from "@/lib/errors";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { log } from "@/lib/server/log";
import type { Actor } from "@/lib/server/permissions";

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  "signed-out": 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  unavailable: 503,
};

function errorResponse(err: unknown): Response {
  if (err instanceof DocTuneError) {
    return Response.json({ error: { code: err.code, message: err.message } }, { status: STATUS[err.code] });
  }
  log.error({ err }, "A request failed");
  const message = "Something went wrong on the server. Its log has the cause.";
  return Response.json({ error: { code: "unavailable", message } }, { status: 500 });
}

/** A route handler for a signed-in person. It must pass `actor` to an operation, which checks what they may do. */
export function route<Params = Record<string, never>>(
  handle: (context: { request: Request; actor: Actor; params: Params }) => Promise<Response>,
) {
  return async (request: Request, context: { params: Promise<Params> }): Promise<Response> => {
    try {
      const actor = await whoIsSignedIn(request.headers);
      if (!actor) throw new DocTuneError("signed-out", "You are signed out. Sign in and try again.");
      return await handle({ request, actor, params: await context.params });
    } catch (error) {
      return errorResponse(error);
    }
  };
}

export const jsonBody = (request: Request): Promise<unknown> =>
  request.json().catch((cause) => {
    throw new DocTuneError("invalid", "The body of this request is not JSON.", { cause });
  });
