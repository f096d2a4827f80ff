import { connectSingleSignOn } from "@/lib/server/accounts/single-sign-on";
import { jsonBody, route } from "@/lib/server/web/route";

export const POST = route(async ({ request, actor }) =>
  connectSingleSignOn(actor, await jsonBody(request, 1), request.headers),
);
