import type { Metadata } from "next";
import { RunPage } from "@/components/runs/run-page";
import { getProject } from "@/lib/server/projects/get-project";
import { getRun } from "@/lib/server/runs/get-run";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Run" };

export default async function Page({ params }: { params: Promise<{ projectId: string; runId: string }> }) {
  const [ids, actor] = await Promise.all([params, currentActor()]);
  const [{ can }, run] = await orNotFound(Promise.all([getProject(actor, ids), getRun(actor, ids)]));
  return <RunPage key={run.id} first={run} mayTune={can.tune} />;
}
