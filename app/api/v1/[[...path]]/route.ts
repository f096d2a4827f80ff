import { dispatch } from "@/lib/server/api/dispatch";
import { openRoute } from "@/lib/server/web/route";

const handle = openRoute<{ path?: string[] }>(({ request, params }) => dispatch(request, params.path ?? []));

// Every method, so that a mistaken one gets a JSON error too.
export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
