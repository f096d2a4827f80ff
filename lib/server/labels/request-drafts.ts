import { db } from "@/lib/server/db";

/** Says that there is something new to learn from or to draft. Call it once the change is committed. */
export async function requestDrafts(projectId: string): Promise<void> {
  await db().project.update({ where: { id: projectId }, data: { truthVersion: { increment: 1 } } });
}
