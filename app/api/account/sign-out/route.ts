import { auth, whoIsSignedIn } from "@/lib/server/accounts/auth";
import { recordEvent } from "@/lib/server/audit-trail";
import { openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => {
  const actor = await whoIsSignedIn(request.headers);
  const { headers } = await auth().api.signOut({ headers: request.headers, returnHeaders: true });
  if (actor) await recordEvent({ kind: "signIn", action: "Signed out", actor });
  return Response.json({}, { headers });
});
