import { z } from "zod";
import { newPassword } from "@/lib/passwords";
import { recordOwnChange } from "@/lib/server/accounts/account-events";
import { auth } from "@/lib/server/accounts/auth";
import { givenPassword, withPasswordCheck } from "@/lib/server/accounts/sign-in";
import { parseInput } from "@/lib/server/parse-input";
import { jsonBody, route } from "@/lib/server/web/route";

const change = z.object({ currentPassword: givenPassword, newPassword });

export const POST = route(async ({ request, actor }) => {
  const body = { ...parseInput(change, await jsonBody(request, 1)), revokeOtherSessions: true };
  const { headers } = await withPasswordCheck(actor.email, request.headers, () =>
    auth().api.changePassword({ body, headers: request.headers, returnHeaders: true }),
  );
  await recordOwnChange(actor, "Changed their password");
  return Response.json({}, { headers });
});
