import type { Metadata } from "next";
import { DocumentView } from "@/components/assistant/document-view";
import { NoModel } from "@/components/model-endpoints/no-model";
import { Notice } from "@/components/ui/notice";
import { getDocument } from "@/lib/server/assistant/get-document";
import { listModels } from "@/lib/server/model-endpoints/list-endpoints";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Ask" };

export default async function DocumentPage({ params }: { params: Promise<{ projectId: string; documentId: string }> }) {
  const [{ projectId, documentId }, actor] = await Promise.all([params, currentActor()]);
  const [project, document, available] = await orNotFound(
    Promise.all([
      getProject(actor, { projectId }),
      getDocument(actor, { projectId, documentId }),
      listModels(actor, { projectId }),
    ]),
  );
  const viewerNotice = project.can.label ? undefined : (
    <Notice>A viewer's questions do not go to a model, and are not kept.</Notice>
  );
  return (
    <DocumentView
      projectId={projectId}
      document={document}
      mayChange={project.can.label}
      notice={available.models.length === 0 ? <NoModel {...available} /> : viewerNotice}
    />
  );
}
