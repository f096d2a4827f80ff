import { FolderOpen } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { LoadSample, NewProject } from "@/components/projects/new-project";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { formatCount } from "@/lib/format";
import { listProjects } from "@/lib/server/projects/list-projects";
import { currentActor } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Projects" };

const TASKS = {
  extraction: "Reads fields",
  classification: "Sorts documents into classes",
  splitting: "Splits packets",
  packet: "Splits packets and reads their fields",
};

export default async function ProjectsPage() {
  const projects = await listProjects(await currentActor(), {});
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
      {projects.length === 0 && (
        <Card>
          <EmptyState icon={FolderOpen} title="No projects yet">
            Create one and drop in about 25 documents, or look around the sample project first.
          </EmptyState>
        </Card>
      )}
      <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {projects.map(({ id, name, task, synthetic, documents, labelled, runs, openQuestions }) => (
          <li
            key={id}
            className="relative flex flex-col rounded-lg border bg-surface p-4 shadow-card hover:border-line-strong"
          >
            <div className="flex items-center gap-2">
              <Link href={`/projects/${id}`} className="truncate font-semibold text-base after:absolute after:inset-0">
                {name}
              </Link>
              {synthetic && <Badge>Synthetic</Badge>}
            </div>
            <p className="text-muted text-xs">{documents > 0 ? TASKS[task] : "Waiting for documents"}</p>
            <Progress label="Documents labelled" value={labelled} max={documents || 1} className="mt-5" />
            <p className="mt-2 flex min-h-5 flex-wrap items-center gap-x-3 text-muted text-xs">
              <span className="mr-auto">
                {labelled.toLocaleString("en-US")} of {formatCount(documents, "document")} labelled
              </span>
              {openQuestions > 0 && <Badge tone="doubt">{formatCount(openQuestions, "question")}</Badge>}
              <span>{formatCount(runs, "run")}</span>
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
