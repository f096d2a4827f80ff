import { uploadFile } from "@/lib/server/imports/upload-file";
import { bodyOf, route } from "@/lib/server/web/route";

/** The body is one file's bytes, which go to disk as they arrive. */
export const PUT = route<{ projectId: string; importId: string }>(async ({ request, actor, params }) =>
  Response.json(
    await uploadFile(actor, {
      ...params,
      name: new URL(request.url).searchParams.get("name") ?? "",
      bytes: Number(request.headers.get("content-length")),
      content: bodyOf(request),
    }),
  ),
);
