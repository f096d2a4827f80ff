import { BatchView } from "@/components/processing/batch-view";
import { getBatch } from "@/lib/server/processing/get-batch";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound, PAGE_SIZE } from "@/lib/server/web/page";

export const metadata = { title: "Batch" };

export default async function BatchPage({ params }: { params: Promise<{ projectId: string; batchId: string }> }) {
  const [actor, ids] = await Promise.all([currentActor(), params]);
  const [{ can }, first] = await orNotFound(
    Promise.all([getProject(actor, ids), getBatch(actor, { ...ids, limit: PAGE_SIZE })]),
  );
  return <BatchView {...ids} can={can} first={first} pageSize={PAGE_SIZE} />;
}
