import type { z } from "zod";
import type { Actor } from "@/lib/server/permissions";

export type Call<Query> = { request: Request; actor: Actor; projectId: string; id: string; query: Query };

/** Both the handler of a request and its entry in the OpenAPI document. */
export type Route<Query extends z.ZodObject = z.ZodObject> = {
  name: string;
  method: "get" | "post" | "delete";
  path: string;
  summary: string;
  query: Query;
  result: z.ZodType;
  handle(call: Call<z.output<Query>>): Promise<Response>;
};

export const route = <Query extends z.ZodObject>(definition: Route<Query>): Route => definition;
