import { ListChecks } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { Reviewer } from "@/components/review/reviewer";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { findStart } from "@/lib/server/labels/find-start";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Label" };

type Props = {
  params: Promise<{ projectId: string }>;
  searchParams: Promise<{ document?: string; place?: string; list?: string; split?: "eval" | "test" }>;
};

export default async function ReviewPage({ params, searchParams }: Props) {
  const [{ projectId }, query, actor] = await Promise.all([params, searchParams, currentActor()]);
  const [project, { split, first, jobId }] = await orNotFound(
    Promise.all([
      getProject(actor, { projectId }),
      findStart(actor, { projectId, documentId: query.document, split: query.split }),
    ]),
  );
  if (jobId) redirect(`/projects/${projectId}/process/review?job=${jobId}`);
  if (!project.hasFields) {
    const action = project.can.tune && (
      <LinkButton href={`/projects/${projectId}/fields/start`} variant="primary">
        Propose fields
      </LinkButton>
    );
    return (
      <EmptyState icon={ListChecks} title="There are no fields to label yet" action={action}>
        {project.can.tune
          ? "First say what to read from these documents, such as a date and a total."
          : "An analyst or an admin of this project adds them. Tell one what to read from these documents: Members lists who they are."}
      </EmptyState>
    );
  }
  return (
    <Reviewer
      key={`${first?.id} ${query.place}`}
      project={project}
      userId={actor.userId}
      split={split}
      list={query.list}
      first={first && { ...first, place: query.place }}
    />
  );
}
