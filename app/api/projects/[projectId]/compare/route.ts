import { SHEET_TYPES } from "@/lib/exchange/write-sheet";
import { exportComparison } from "@/lib/server/compare/export-comparison";
import { download } from "@/lib/server/http/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string }>(async ({ request, actor, params }) => {
  const query = new URL(request.url).searchParams;
  const asked = { configIds: (query.get("configs") ?? "").split(","), snapshotId: query.get("snapshot") ?? undefined };
  return download({
    name: "comparison.csv",
    type: SHEET_TYPES.csv,
    body: await exportComparison(actor, { ...params, ...asked }),
  });
});
