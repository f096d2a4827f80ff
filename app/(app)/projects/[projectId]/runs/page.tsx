import { ChartLine, Download } from "lucide-react";
import type { Metadata } from "next";
import { ExperimentForm } from "@/components/experiments/experiment-form";
import { RunGroupCard } from "@/components/experiments/run-group";
import { KeepFresh } from "@/components/keep-fresh";
import { LaunchForm } from "@/components/run-controls/launch-form";
import { RunTable } from "@/components/runs/run-table";
import { AddressPager } from "@/components/ui/address-pager";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { acrossRuns } from "@/lib/server/experiments/across-runs";
import { getProject } from "@/lib/server/projects/get-project";
import { listRuns } from "@/lib/server/runs/list-runs";
import { currentActor, orNotFound, pageOf } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Runs" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ page?: string }> };

export default async function RunsPage({ params, searchParams }: Props) {
  const [{ projectId }, { page }, actor] = await Promise.all([params, searchParams, currentActor()]);
  const [{ can }, runs] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listRuns(actor, { projectId })]),
  );
  const { shown, ...position } = pageOf(runs, page);
  const groups = acrossRuns(runs).filter(({ numbers }) => shown.some(({ number }) => numbers.includes(number)));
  return (
    <>
      <PageHeader
        title="Runs"
        description="Each run looks for the config that reads your labelled documents best."
        actions={
          <>
            {runs.length > 0 && (
              <LinkButton
                download
                href={`/api/projects/${projectId}/runs/ledger`}
                title="Every iteration of every run, as a tab-separated file for a spreadsheet"
              >
                <Download aria-hidden /> Download the log
              </LinkButton>
            )}
            {can.tune && <ExperimentForm projectId={projectId} />}
            {can.tune && <LaunchForm projectId={projectId} />}
          </>
        }
      />
      <Card flush>
        {runs.length > 0 ? (
          <>
            <RunTable projectId={projectId} runs={shown} />
            <AddressPager {...position} />
          </>
        ) : (
          <EmptyState icon={ChartLine} title="No runs yet">
            {can.tune
              ? "Once about 25 documents are labelled, choose New run. The search needs no model and costs nothing."
              : "An analyst of this project can start one."}
          </EmptyState>
        )}
      </Card>
      <div className="mt-4 space-y-4 empty:hidden">
        {groups.map((group) => (
          <RunGroupCard key={group.numbers[0]} projectId={projectId} group={group} />
        ))}
      </div>
      {runs.some(({ status }) => status === "queued" || status === "running") && <KeepFresh />}
    </>
  );
}
