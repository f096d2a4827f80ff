import { exportLabels } from "@/lib/server/exchange/export-labels";
import { download } from "@/lib/server/http/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string }>(async ({ request, actor, params }) => {
  const query = Object.fromEntries(new URL(request.url).searchParams) as { format: "zip" };
  return download(await exportLabels(actor, { ...query, ...params }));
});
