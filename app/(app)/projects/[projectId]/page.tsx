import type { Metadata } from "next";
import { ImportDrop } from "@/components/import/import-drop";
import { KeepFresh } from "@/components/keep-fresh";
import { nextSteps } from "@/components/overview/next-steps";
import { StandingFigures } from "@/components/overview/standing-figures";
import { NextStep, OtherSteps } from "@/components/overview/step-cards";
import { WeakestFields } from "@/components/overview/weakest-fields";
import { ProjectOptions } from "@/components/projects/project-options";
import { PageHeader } from "@/components/ui/page-header";
import { getStanding } from "@/lib/server/overview/get-standing";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Overview" };

export default async function OverviewPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const [project, standing] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), getStanding(actor, { projectId })]),
  );
  const steps = nextSteps({ ...project, ...standing });
  const next = steps.find(({ isMine }) => isMine);
  const options = project.can.tune && <ProjectOptions project={project} />;

  if (next?.path === "/import" && standing.labels.eval.total === 0) {
    return (
      <>
        <PageHeader title={next.title} description={next.reason} actions={options} />
        <ImportDrop projectId={projectId} />
      </>
    );
  }
  return (
    <>
      <PageHeader title="Overview" actions={options} />
      <div className="space-y-4">
        <NextStep projectId={projectId} step={next} />
        <StandingFigures projectId={projectId} standing={standing} />
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <OtherSteps projectId={projectId} steps={steps.filter((step) => step !== next)} />
          <WeakestFields fields={standing.config?.figures?.fields ?? []} />
        </div>
      </div>
      {(standing.unfinishedRun || standing.processing > 0) && <KeepFresh seconds={5} />}
    </>
  );
}
