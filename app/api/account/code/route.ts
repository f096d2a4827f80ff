import { signInWithCode } from "@/lib/server/accounts/one-time-codes";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) =>
  Response.json({}, { headers: await signInWithCode(await jsonBody(request, 1), request.headers) }),
);
