import type { Metadata } from "next";
import { Inbox } from "@/components/questions/inbox";
import { getProject } from "@/lib/server/projects/get-project";
import { listQuestions } from "@/lib/server/questions/list-questions";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Questions" };

export default async function QuestionsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [ids, actor] = await Promise.all([params, currentActor()]);
  const [project, questions] = await orNotFound(Promise.all([getProject(actor, ids), listQuestions(actor, ids)]));
  return <Inbox project={project} userId={actor.userId} initial={questions} />;
}
