import type { Metadata } from "next";
import { SkillLibrary } from "@/components/skills/skill-library";
import { getProject } from "@/lib/server/projects/get-project";
import { listSkills } from "@/lib/server/skills/list-skills";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Skills" };

export default async function SkillsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const [{ can }, skills] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listSkills(actor, { projectId })]),
  );
  return <SkillLibrary projectId={projectId} mayTune={can.tune} skills={skills} />;
}
