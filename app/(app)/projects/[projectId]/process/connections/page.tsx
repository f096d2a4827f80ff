import { Connections } from "@/components/connections/connections";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { listConnections } from "@/lib/server/connections/list-connections";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Sources and destinations" };

export default async function ConnectionsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [actor, { projectId }] = await Promise.all([currentActor(), params]);
  const { can } = await orNotFound(getProject(actor, { projectId }));
  return (
    <>
      <PageHeader
        title="Sources and destinations"
        description="Where documents arrive from by themselves, and where their results go."
        back={{ href: `/projects/${projectId}/process`, label: "Process documents" }}
      />
      {can.manage ? (
        <Connections
          projectId={projectId}
          isSiteAdmin={actor.isAdmin}
          first={await listConnections(actor, { projectId })}
        />
      ) : (
        <Notice>An admin of this project sets these up.</Notice>
      )}
    </>
  );
}
