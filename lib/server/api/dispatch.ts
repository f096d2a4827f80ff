import { DocTuneError } from "@/lib/errors";
import { parseInput } from "@/lib/server/operation";
import { ENDPOINTS } from "./endpoints";
import { keyHolder } from "./keys";
import { openApiDocument } from "./openapi";

/** Answers a request under /api/v1. `path` is what follows that, in parts. */
export async function dispatch(request: Request, path: string[]): Promise<Response> {
  if (request.method === "GET" && path.join("/") === "openapi.json") return Response.json(openApiDocument());
  const actor = await keyHolder(request.headers);
  const template = `/${path.map((part, index) => (index === 1 ? "{id}" : part)).join("/")}`;
  const endpoint = ENDPOINTS.find((each) => each.path === template && each.method === request.method.toLowerCase());
  if (!endpoint) throw new DocTuneError("not-found", "There is no such endpoint. /api/v1/openapi.json lists them.");
  const query = parseInput(endpoint.query, Object.fromEntries(new URL(request.url).searchParams));
  return endpoint.handle({ request, actor, projectId: actor.key.projectId, id: path[1], query });
}
