import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { ImportDrop } from "@/components/import/import-drop";
import { ImportStatus } from "@/components/import/import-status";
import { PageHeader } from "@/components/ui/page-header";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Add documents" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ id?: string; then?: string }> };

export default async function ImportPage({ params, searchParams }: Props) {
  const [{ projectId }, { id, then }, actor] = await Promise.all([params, searchParams, currentActor()]);
  const { can, hasRuns } = await orNotFound(getProject(actor, { projectId }));
  if (!can.label) notFound();
  return (
    <>
      <PageHeader title="Add documents" back={{ href: `/projects/${projectId}/documents`, label: "Documents" }} />
      {id ? (
        <ImportStatus projectId={projectId} importId={id} thenRun={then === "run"} />
      ) : (
        <ImportDrop projectId={projectId} canRunAgain={can.tune && hasRuns} />
      )}
    </>
  );
}
