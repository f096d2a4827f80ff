import { download } from "@/lib/server/http/download";
import { exportLedger } from "@/lib/server/runs/export-ledger";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string }>(async ({ actor, params }) =>
  download({
    name: "ledger.tsv",
    type: "text/tab-separated-values; charset=utf-8",
    body: await exportLedger(actor, params),
  }),
);
