import { signInWithPassword } from "@/lib/server/accounts/sign-in";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => signInWithPassword(await jsonBody(request, 1), request.headers));
