import { exportConfig } from "@/lib/server/configs/export-config";
import { download, zipOf } from "@/lib/server/http/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; configId: string }>(async ({ actor, params }) => {
  const { number, files } = await exportConfig(actor, params);
  return download({ name: `config-${number}.zip`, type: "application/zip", body: zipOf(files) });
});
