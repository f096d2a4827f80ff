import { changeCodes } from "@/lib/server/accounts/one-time-codes";
import { jsonBody, route } from "@/lib/server/web/route";

export const POST = route(async ({ request, actor }) =>
  changeCodes(actor, await jsonBody(request, 1), request.headers),
);
