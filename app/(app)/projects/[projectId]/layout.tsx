import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { ProjectTabs } from "@/components/shell/navigation";
import { Badge } from "@/components/ui/badge";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

type Props = { params: Promise<{ projectId: string }>; children: ReactNode };

const projectOf = cache(async (projectId: string) => orNotFound(getProject(await currentActor(), { projectId })));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { name } = await projectOf((await params).projectId);
  return { title: name };
}

export default async function ProjectLayout({ params, children }: Props) {
  const { projectId } = await params;
  const project = await projectOf(projectId);
  return (
    <>
      <div className="relative -mt-6 mb-6 flex h-13 items-end gap-x-4 border-b print:hidden">
        <p className="flex h-8 min-w-0 items-center gap-2 font-semibold max-lg:self-center lg:pb-0.5">
          <span className="max-w-64 truncate">{project.name}</span>
          {project.synthetic && (
            <Badge className="max-xl:hidden" title="These documents were generated, not collected.">
              Synthetic
            </Badge>
          )}
        </p>
        <ProjectTabs projectId={projectId} role={project.role} />
      </div>
      {children}
    </>
  );
}
