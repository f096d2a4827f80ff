import { z } from "zod";
import { newPassword } from "@/lib/passwords";
import { auth } from "@/lib/server/accounts/auth";
import { withPasswordCheck } from "@/lib/server/accounts/sign-in";
import { parseInput } from "@/lib/server/operation";
import { jsonBody, route } from "@/lib/server/web/route";

const change = z.object({ currentPassword: z.string().max(128), newPassword });

export const POST = route(async ({ request, actor }) => {
  const body = { ...parseInput(change, await jsonBody(request, 1)), revokeOtherSessions: true };
  const { headers } = await withPasswordCheck(actor.email, request.headers, () =>
    auth().api.changePassword({ body, headers: request.headers, returnHeaders: true }),
  );
  return Response.json({}, { headers });
});
