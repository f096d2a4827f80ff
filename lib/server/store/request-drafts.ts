import { db } from "@/lib/server/db";
import { enqueue } from "@/lib/server/queues";

/** Says that there is something new to learn from or to draft. Call it once the change is committed. */
export async function requestDrafts(projectId: string): Promise<void> {
  const { truthVersion } = await db().project.update({
    where: { id: projectId },
    data: { truthVersion: { increment: 1 } },
    select: { truthVersion: true },
  });
  await enqueue("draft", { projectId, version: truthVersion });
}
