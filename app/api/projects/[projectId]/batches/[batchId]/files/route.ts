import { addToBatch } from "@/lib/server/processing/submit-batch";
import { route } from "@/lib/server/web/route";
import { sentFiles } from "@/lib/server/web/sent-files";

export const PUT = route<{ projectId: string; batchId: string }>(async ({ request, actor, params }) => {
  await addToBatch(actor, { ...params, files: sentFiles(request) });
  return Response.json({});
});
