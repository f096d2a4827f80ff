import { z } from "zod";
import { acceptLink } from "@/lib/server/accounts/accept-link";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { signIn } from "@/lib/server/accounts/sign-in";
import { startSampleRun } from "@/lib/server/launcher/first-start";
import { parseInput } from "@/lib/server/operation";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => {
  const { token, ...form } = parseInput(z.looseObject({ token: z.string() }), await jsonBody(request, 1));
  const signedIn = await whoIsSignedIn(request.headers);
  const { purpose, userId, projectId, credentials } = await acceptLink(token, form, signedIn?.userId);
  const headers = credentials && (await signIn(credentials, request.headers));
  const sampleRun = purpose === "admin" ? await startSampleRun({ userId, isAdmin: true }) : undefined;
  return Response.json({ next: sampleRun ?? (projectId ? `/projects/${projectId}` : "/") }, { headers });
});
