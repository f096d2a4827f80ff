import type { Metadata } from "next";
import { ConfigBadges } from "@/components/configs/config-badges";
import { ConfigContents } from "@/components/configs/config-contents";
import { ConfigResults } from "@/components/configs/config-results";
import { DownloadConfig } from "@/components/configs/download-config";
import { authorOf } from "@/components/configs/wording";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { getConfig } from "@/lib/server/configs/get-config";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Config" };

export default async function ConfigPage({ params }: { params: Promise<{ projectId: string; configId: string }> }) {
  const [ids, actor] = await Promise.all([params, currentActor()]);
  const config = await orNotFound(getConfig(actor, ids));
  return (
    <>
      <PageHeader
        back={{ href: `/projects/${ids.projectId}/configs`, label: "Configs" }}
        title={config.title}
        badge={<ConfigBadges pinned={config.pinned} approximate={config.leftOut.length > 0} />}
        description={
          <>
            {authorOf(config)} · <Time value={config.createdAt} />
          </>
        }
        actions={<DownloadConfig {...ids}>Download</DownloadConfig>}
      />
      <div className="space-y-4">
        {config.figures.length > 0 && <ConfigResults config={config} />}
        <ConfigContents config={config} />
      </div>
    </>
  );
}
