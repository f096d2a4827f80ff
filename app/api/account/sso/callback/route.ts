import { finishSingleSignOn } from "@/lib/server/accounts/single-sign-on";
import { openRoute } from "@/lib/server/web/route";

export const GET = openRoute(({ request }) => finishSingleSignOn(request));
