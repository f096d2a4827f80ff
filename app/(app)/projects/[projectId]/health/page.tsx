import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { LabelHealth } from "@/components/health/label-health";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Label health" };

export default async function HealthPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const { can } = await orNotFound(getProject(actor, { projectId }));
  if (!can.label) notFound();
  return <LabelHealth projectId={projectId} canTune={can.tune} />;
}
