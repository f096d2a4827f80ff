import type { Metadata } from "next";
import { LabelExports } from "@/components/exchange/label-exports";
import { LabelImport } from "@/components/exchange/label-import";
import { PageHeader } from "@/components/ui/page-header";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Labels in and out" };

export default async function ExchangePage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const { schema, can } = await orNotFound(getProject(actor, { projectId }));
  return (
    <>
      <PageHeader title="Labels in and out" back={{ href: `/projects/${projectId}/documents`, label: "Documents" }} />
      <div className="flex flex-col gap-4">
        {can.label && <LabelImport projectId={projectId} />}
        <LabelExports projectId={projectId} schema={schema} />
      </div>
    </>
  );
}
