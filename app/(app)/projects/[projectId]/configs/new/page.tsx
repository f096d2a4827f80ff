import type { Metadata } from "next";
import { ConfigEditor } from "@/components/editor/config-editor";
import { draftConfig } from "@/lib/server/configs/draft-config";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "New config" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ from?: string }> };

export default async function NewConfigPage({ params, searchParams }: Props) {
  const [{ projectId }, { from }, actor] = await Promise.all([params, searchParams, currentActor()]);
  return (
    <ConfigEditor key={from} projectId={projectId} start={await orNotFound(draftConfig(actor, { projectId, from }))} />
  );
}
