import { auth } from "@/lib/server/accounts/auth";
import { openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => {
  const { headers } = await auth().api.signOut({ headers: request.headers, returnHeaders: true });
  return Response.json({}, { headers });
});
