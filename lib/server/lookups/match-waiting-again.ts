import { db } from "@/lib/server/db";
import { decideOn } from "@/lib/server/store/settle-result";

/** Gives each document that waits for a match in this look-up another try, after its table has changed or gone. */
export async function matchWaitingAgain(projectId: string, name: string): Promise<void> {
  const waiting = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Job"
    WHERE "projectId" = ${projectId} AND review = 'waiting' AND matches -> ${name}::text ->> 'status' IN ('none', 'several')`;
  for (const { id: jobId } of waiting) {
    await decideOn({ projectId, jobId }, () => ({})).catch((error) =>
      error.code === "not-found" ? undefined : Promise.reject(error),
    );
  }
}
