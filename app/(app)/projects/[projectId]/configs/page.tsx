import { Plus, SlidersHorizontal } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { UploadPredictions } from "@/components/baselines/upload-predictions";
import { ConfigTable } from "@/components/configs/config-table";
import { AddressPager } from "@/components/ui/address-pager";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { listConfigs } from "@/lib/server/configs/list-configs";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound, pageOf } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Configs" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ all?: string; page?: string }> };

export default async function ConfigsPage({ params, searchParams }: Props) {
  const [{ projectId }, { all, page }, actor] = await Promise.all([params, searchParams, currentActor()]);
  const [{ can }, configs] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listConfigs(actor, { projectId, all: Boolean(all) })]),
  );
  const { shown, ...position } = pageOf(configs, page);
  const here = `/projects/${projectId}/configs`;
  return (
    <>
      <PageHeader
        title="Configs"
        description="A config is one fixed version of the pipeline. Editing one makes the next."
        actions={
          can.tune && (
            <>
              <UploadPredictions projectId={projectId} />
              <LinkButton variant="primary" href={`${here}/new`}>
                <Plus aria-hidden /> New config
              </LinkButton>
            </>
          )
        }
      />
      <Card flush>
        {configs.length > 0 ? (
          <>
            <ConfigTable projectId={projectId} configs={shown} />
            <AddressPager {...position} />
            <p className="border-t px-4 py-2 text-xs">
              <Link className="link" href={all ? here : `${here}?all=1`}>
                {all ? "Show only each run's best" : "Also show the versions that runs tried on the way"}
              </Link>
            </p>
          </>
        ) : (
          <EmptyState icon={SlidersHorizontal} title="No configs yet">
            Start a run to have one found, or add the one that you use today as a baseline.
          </EmptyState>
        )}
      </Card>
    </>
  );
}
