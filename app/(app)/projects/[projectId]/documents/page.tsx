import { ArrowDownUp, FileText, HeartPulse, History, Upload } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { DocumentList } from "@/components/documents/document-list";
import { SplitSummary } from "@/components/documents/split-summary";
import { ImportDrop } from "@/components/import/import-drop";
import { ProjectOptions } from "@/components/projects/project-options";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { listDocuments } from "@/lib/server/documents/list-documents";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Documents" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<Record<string, string>> };

export default async function DocumentsPage({ params, searchParams }: Props) {
  const [{ projectId }, filter, actor] = await Promise.all([params, searchParams, currentActor()]);
  const [project, list] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listDocuments(actor, { projectId, filter })]),
  );
  const home = `/projects/${projectId}`;
  const options = project.can.tune && <ProjectOptions project={project} />;

  if (list.counts.length === 0) {
    return (
      <>
        <PageHeader
          title="Documents"
          description="Start with about 25 typical ones, labelled or not."
          actions={options}
        />
        {project.can.label ? (
          <ImportDrop projectId={projectId} />
        ) : (
          <EmptyState icon={FileText} title="No documents yet">
            A labeller or an analyst of this project can add them.
          </EmptyState>
        )}
      </>
    );
  }
  return (
    <>
      <PageHeader
        title="Documents"
        actions={
          <>
            {project.can.label && (
              <LinkButton href={`${home}/health`}>
                <HeartPulse aria-hidden />
                Label health
              </LinkButton>
            )}
            <LinkButton href={`${home}/exchange`}>
              <ArrowDownUp aria-hidden /> Labels in and out
            </LinkButton>
            <LinkButton href={`${home}/snapshots`}>
              <History aria-hidden /> Snapshots
            </LinkButton>
            {options}
            {project.can.label && (
              <LinkButton href={`${home}/import`}>
                <Upload aria-hidden /> Add documents
              </LinkButton>
            )}
          </>
        }
      />
      {!project.hasFields && (
        <Notice tone="accent" className="mb-4 flex flex-wrap items-center justify-between gap-3">
          <span>
            Next,{" "}
            <Link href={`${home}/fields`} className="link">
              say which fields to read
            </Link>{" "}
            from these documents. DocTune can propose them, or start from a template.
          </span>
          {project.can.tune && (
            <LinkButton size="sm" variant="primary" href={`${home}/fields/start`}>
              Propose fields
            </LinkButton>
          )}
        </Notice>
      )}
      <div className="mb-4 grid gap-4 md:grid-cols-2">
        {(["eval", "test"] as const).map((split) => (
          <SplitSummary
            key={split}
            projectId={projectId}
            split={split}
            counts={list.counts}
            canLabel={project.can.label && project.hasFields}
          />
        ))}
      </div>
      <DocumentList project={project} list={list} />
    </>
  );
}
