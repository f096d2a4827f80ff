import { DocTuneError } from "@/lib/errors";
import { parseInput } from "@/lib/server/parse-input";
import { keyHolder } from "./keys";
import { openApiDocument } from "./openapi";
import { ROUTES } from "./routes";

/** Answers a request under /api/v1. `path` is what follows that, in parts. */
export async function dispatch(request: Request, path: string[]): Promise<Response> {
  if (request.method === "GET" && path.join("/") === "openapi.json") return Response.json(openApiDocument());
  const actor = await keyHolder(request.headers);
  const template = `/${path.map((part, index) => (index === 1 ? "{id}" : part)).join("/")}`;
  const route = ROUTES.find((each) => each.path === template && each.method === request.method.toLowerCase());
  if (!route) throw new DocTuneError("not-found", "There is no such endpoint. /api/v1/openapi.json lists them.");
  const query = parseInput(route.query, Object.fromEntries(new URL(request.url).searchParams));
  return route.handle({ request, actor, projectId: actor.key.projectId, id: path[1], query });
}
