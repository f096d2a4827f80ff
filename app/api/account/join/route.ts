import { z } from "zod";
import { acceptLink } from "@/lib/server/accounts/accept-link";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { afterPassword, signIn } from "@/lib/server/accounts/sign-in";
import { addressOf } from "@/lib/server/http/guard";
import { startSampleRun } from "@/lib/server/launcher/first-start";
import { parseInput } from "@/lib/server/parse-input";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => {
  const { token, ...form } = parseInput(z.looseObject({ token: z.string() }), await jsonBody(request, 1));
  const signedIn = await whoIsSignedIn(request.headers);
  const from = { userId: signedIn?.userId, address: addressOf(request.headers) };
  const { purpose, userId, projectId, credentials } = await acceptLink(token, form, from);
  const sampleRun = purpose === "admin" ? await startSampleRun({ userId, isAdmin: true }) : undefined;
  const next = sampleRun ?? (projectId ? `/projects/${projectId}` : "/");
  if (!credentials) return Response.json({ next });
  return afterPassword(request.headers, { headers: await signIn(credentials, request.headers), method: "link", next });
});
