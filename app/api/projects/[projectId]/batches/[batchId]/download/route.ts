import { downloadBatch } from "@/lib/server/processing/download-batch";
import { download } from "@/lib/server/web/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; batchId: string }>(async ({ request, actor, params }) =>
  download(await downloadBatch(actor, { ...Object.fromEntries(new URL(request.url).searchParams), ...params })),
);
