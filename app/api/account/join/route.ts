import { z } from "zod";
import { acceptLink } from "@/lib/server/accounts/accept-link";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { signIn } from "@/lib/server/accounts/sign-in";
import { parseInput } from "@/lib/server/operation";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => {
  const { token, ...form } = parseInput(z.looseObject({ token: z.string() }), await jsonBody(request, 1));
  const signedIn = await whoIsSignedIn(request.headers);
  const { credentials, projectId } = await acceptLink(token, form, signedIn?.userId);
  const headers = credentials && (await signIn(credentials, request.headers));
  return Response.json({ next: projectId ? `/projects/${projectId}` : "/" }, { headers });
});
