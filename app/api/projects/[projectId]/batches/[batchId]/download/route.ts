import { download } from "@/lib/server/http/download";
import { downloadBatch } from "@/lib/server/processing/download-batch";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; batchId: string }>(async ({ request, actor, params }) =>
  download(await downloadBatch(actor, { ...Object.fromEntries(new URL(request.url).searchParams), ...params })),
);
