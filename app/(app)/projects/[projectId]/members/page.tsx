import { Members } from "@/components/accounts/members";
import { listMembers } from "@/lib/server/accounts/list-members";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export default async function MembersPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [actor, where] = await Promise.all([currentActor(), params]);
  const [project, list] = await orNotFound(Promise.all([getProject(actor, where), listMembers(actor, where)]));
  return <Members projectId={where.projectId} canManage={project.can.manage} selfId={actor.userId} {...list} />;
}
