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
      <div className="-mt-6 mb-6 flex items-center gap-x-4 border-b print:hidden">
        <p className="flex h-11 min-w-24 shrink-[100] items-center gap-2 font-semibold">
          <span className="max-w-64 truncate">{project.name}</span>
          {project.synthetic && <Badge title="These documents were generated, not collected.">Synthetic</Badge>}
        </p>
        <ProjectTabs projectId={projectId} can={project.can} />
      </div>
      {children}
    </>
  );
}
