import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import { publicUrl } from "@/lib/server/http/address";
import type { Route } from "./route";
import { ROUTES } from "./routes";

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) }).meta({ id: "Error" });
const file = z.string().meta({ format: "binary" });
const json = (description: string, schema: z.ZodType) => ({ description, content: { "application/json": { schema } } });

const idempotency = z.object({
  "Idempotency-Key": z
    .string()
    .max(255)
    .optional()
    .describe("Sending the same files with the same key does the work once."),
});

function describe({ name, method, path, summary, query, result }: Route): ZodOpenApiOperationObject {
  return {
    operationId: name,
    summary,
    requestParams: {
      query,
      ...(path.includes("{id}") && { path: z.object({ id: z.string() }) }),
      ...(method === "post" && "wait" in query.shape && { header: idempotency }),
    },
    ...(method === "post" && {
      requestBody: {
        required: true,
        content: {
          "multipart/form-data": { schema: z.object({ file: path === "/batches" ? z.array(file) : file }) },
          "application/octet-stream": { schema: file },
        },
      },
    }),
    responses: {
      200: json("Finished", result),
      ...("wait" in query.shape && { 202: json("Not finished yet", result) }),
      default: json("Refused", errorSchema),
    },
  };
}

export function openApiDocument() {
  const paths: ZodOpenApiPathsObject = {};
  for (const each of ROUTES) paths[each.path] = { ...paths[each.path], [each.method]: describe(each) };
  return createDocument({
    openapi: "3.1.0",
    info: { title: "DocTune", version: "1", description: "Processes documents with a project's live config." },
    servers: [{ url: `${publicUrl()}/api/v1` }],
    components: { securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
    security: [{ apiKey: [] }],
    paths,
  });
}
