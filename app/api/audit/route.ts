import { downloadAuditLog } from "@/lib/server/audit/download-audit-log";
import { download } from "@/lib/server/http/download";
import { route } from "@/lib/server/web/route";

export const GET = route(async ({ request, actor }) =>
  download(await downloadAuditLog(actor, Object.fromEntries(new URL(request.url).searchParams))),
);
