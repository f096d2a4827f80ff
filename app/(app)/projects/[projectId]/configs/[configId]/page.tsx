import { Pencil, Scale } from "lucide-react";
import type { Metadata } from "next";
import { Approval } from "@/components/approvals/approval";
import { RemeasurementNotice } from "@/components/approvals/remeasurement";
import { AcceleratorExport } from "@/components/baselines/accelerator-export";
import { compareUrl } from "@/components/compare/compare-url";
import { EditNotes, Evaluate, PinConfig } from "@/components/configs/config-actions";
import { ConfigBadges } from "@/components/configs/config-badges";
import { ConfigContents } from "@/components/configs/config-contents";
import { ConfigResults } from "@/components/configs/config-results";
import { DownloadConfig } from "@/components/configs/download-config";
import { LeftOut } from "@/components/configs/left-out";
import { authorOf } from "@/components/configs/wording";
import { KeepFresh } from "@/components/keep-fresh";
import { LaunchForm } from "@/components/run-controls/launch-form";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { Time } from "@/components/ui/time";
import { formatCount } from "@/lib/format";
import { getRemeasurement } from "@/lib/server/approvals/get-remeasurement";
import { getConfig } from "@/lib/server/configs/get-config";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Config" };

export default async function ConfigPage({ params }: { params: Promise<{ projectId: string; configId: string }> }) {
  const [ids, actor] = await Promise.all([params, currentActor()]);
  const [{ can }, config, remeasurement] = await orNotFound(
    Promise.all([getProject(actor, ids), getConfig(actor, ids), getRemeasurement(actor, ids)]),
  );
  const { projectId, configId } = ids;
  const { name, hours, pinned, evaluating } = config;
  const isPipeline = config.yaml !== null;
  const isMeasured = config.figures.length > 0;
  return (
    <>
      <PageHeader
        back={{ href: `/projects/${projectId}/configs`, label: "Configs" }}
        title={config.title}
        badge={<ConfigBadges pinned={pinned} approximate={config.leftOut.length > 0} />}
        description={
          <>
            {name && `Config ${config.number} · `}
            {authorOf(config)} · <Time value={config.createdAt} />
            {hours !== null && ` · took ${formatCount(hours, "hour")} to make`}
          </>
        }
        actions={
          (isMeasured || (config.runsUnmeasured && !evaluating)) && (
            <>
              {isMeasured && (
                <LinkButton href={compareUrl(projectId, [configId])}>
                  <Scale aria-hidden /> Compare
                </LinkButton>
              )}
              {isPipeline && <DownloadConfig {...ids}>Download</DownloadConfig>}
              {isMeasured && isPipeline && can.tune && <LaunchForm projectId={projectId} start={config} />}
              {isPipeline && <Approval {...ids} />}
            </>
          )
        }
      />
      <div className="space-y-4">
        <div className="flex flex-wrap gap-2 empty:hidden">
          {can.tune && (
            <>
              {isPipeline && (
                <LinkButton size="sm" href={`/projects/${projectId}/configs/new?from=${configId}`}>
                  <Pencil aria-hidden /> Edit a copy
                </LinkButton>
              )}
              <PinConfig {...ids} pinned={pinned} />
              <EditNotes {...ids} name={name} hours={hours} />
              <Evaluate projectId={projectId} configId={configId} paid={config.paid} evaluating={evaluating}>
                Measure on today's labels
              </Evaluate>
            </>
          )}
          {isPipeline && <AcceleratorExport {...ids} />}
        </div>
        {remeasurement?.configId === configId && (
          <RemeasurementNotice projectId={projectId} remeasurement={remeasurement} canMeasure={false} />
        )}
        {config.failure && <Notice tone="wrong">It could not be measured. {config.failure}</Notice>}
        {config.forgotten > 0 && (
          <Notice tone="doubt">
            {formatCount(config.forgotten, "document")} that this config learned from went with a later deletion.{" "}
            {config.mustRelearn
              ? "It will learn again from the rest when it is next used"
              : "It has learned again from the rest"}
            , so its values may differ from those behind its earlier figures.
          </Notice>
        )}
        <LeftOut title="Approximate: this differs from the original" items={config.leftOut} />
        {isMeasured ? (
          <ConfigResults config={config} />
        ) : (
          <Card>
            <EmptyState
              title={evaluating ? "Being measured" : "Not measured yet"}
              action={evaluating && <Progress label="Measuring" className="w-56" />}
            >
              Its accuracy and every value that it gives will show here.
              {config.runsUnmeasured &&
                !evaluating &&
                " It needs no labels to run, so an admin can approve it now, with a written reason."}
            </EmptyState>
          </Card>
        )}
        <ConfigContents config={config} />
      </div>
      {evaluating && <KeepFresh seconds={1} />}
    </>
  );
}
