import { DocTuneError } from "@/lib/errors";
import { operations } from "@/lib/server/operations";
import type { Actor } from "@/lib/server/permissions";
import { jsonBody, route } from "@/lib/server/web/route";

const byName = new Map<string, (actor: Actor, input: never) => Promise<unknown>>(Object.entries(operations));

export const POST = route<{ name: string }>(async ({ request, actor, params }) => {
  const perform = byName.get(params.name);
  if (!perform) throw new DocTuneError("not-found", "There is no operation of this name.");
  return Response.json((await perform(actor, (await jsonBody(request)) as never)) ?? null);
});
