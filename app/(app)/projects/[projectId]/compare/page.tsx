import { Scale } from "lucide-react";
import type { Metadata } from "next";
import { ComparePage } from "@/components/compare/compare-page";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { compareConfigs } from "@/lib/server/compare/compare-configs";
import { suggestLineUp } from "@/lib/server/compare/suggest-line-up";
import { listConfigs } from "@/lib/server/configs/list-configs";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Compare" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ configs?: string; snapshot?: string }> };

export default async function Page({ params, searchParams }: Props) {
  const [{ projectId }, { configs, snapshot: snapshotId }, actor] = await Promise.all([
    params,
    searchParams,
    currentActor(),
  ]);
  const [{ name, can }, offered, configIds] = await orNotFound(
    Promise.all([
      getProject(actor, { projectId }),
      listConfigs(actor, { projectId }),
      suggestLineUp(actor, { projectId, configIds: configs ? String(configs).split(",") : [] }),
    ]),
  );
  if (configIds.length < 2) {
    return (
      <>
        <PageHeader title="Compare" />
        <Card>
          <EmptyState
            icon={Scale}
            title="A comparison needs two configs"
            action={<LinkButton href={`/projects/${projectId}/configs`}>Go to the configs</LinkButton>}
          >
            Add what you use today as a baseline, then start a run to find a better one.
          </EmptyState>
        </Card>
      </>
    );
  }
  const comparison = await orNotFound(compareConfigs(actor, { projectId, configIds, snapshotId }));
  return (
    <ComparePage
      project={{ name, can }}
      comparison={comparison}
      offered={offered.map(({ id, title, author, note }) => ({
        id,
        title: author === "person" ? title : `${title}: ${note}`,
      }))}
    />
  );
}
