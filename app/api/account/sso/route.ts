import { startSingleSignOn } from "@/lib/server/accounts/single-sign-on";
import { jsonBody, openRoute } from "@/lib/server/web/route";

export const POST = openRoute(async ({ request }) => startSingleSignOn(await jsonBody(request, 1), request.headers));
