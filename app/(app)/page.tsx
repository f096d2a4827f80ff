import { FolderOpen } from "lucide-react";
import type { Metadata } from "next";
import { KeepFresh } from "@/components/keep-fresh";
import { ProjectTable } from "@/components/overview/project-table";
import { Totals } from "@/components/overview/totals";
import { LoadSample, NewProject } from "@/components/projects/new-project";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { getOverview } from "@/lib/server/overview/get-overview";
import { currentActor } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Projects" };

export default async function ProjectsPage() {
  const overview = await getOverview(await currentActor(), {});
  const { projects } = overview;
  return (
    <>
      <PageHeader
        title="Projects"
        actions={
          <>
            {!projects.some(({ synthetic }) => synthetic) && <LoadSample />}
            <NewProject />
          </>
        }
      />
      {projects.length === 0 ? (
        <Card>
          <EmptyState icon={FolderOpen} title="No projects yet">
            Create one and drop in about 25 documents, or look around the sample project first.
          </EmptyState>
        </Card>
      ) : (
        <>
          <Totals overview={overview} />
          <ProjectTable projects={projects} />
        </>
      )}
      {projects.some(({ unfinishedRuns, processing }) => unfinishedRuns.length + processing > 0) && (
        <KeepFresh seconds={5} />
      )}
    </>
  );
}
