import { z } from "zod";
import { signIn, withPasswordCheck } from "@/lib/server/accounts/sign-in";
import { parseInput } from "@/lib/server/operation";
import { jsonBody, openRoute } from "@/lib/server/web/route";

const credentials = z.object({ email: z.string().trim().toLowerCase().max(254), password: z.string().max(128) });

export const POST = openRoute(async ({ request }) => {
  const given = parseInput(credentials, await jsonBody(request, 1));
  const headers = await withPasswordCheck(given.email, request.headers, () => signIn(given, request.headers));
  return Response.json({}, { headers });
});
