import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { briefSchema } from "@/lib/optimizer/brief";
import { CANCELLED } from "@/lib/optimizer/tuning";
import { db } from "@/lib/server/db";
import type { Prisma, RunStatus } from "@/lib/server/generated/client";
import type { Transaction } from "./projects";

export const runInput = z.object({ projectId: z.string(), runId: z.string() });

export const AWAITS_WORKER = "Waiting for a worker";

export const noSuchRun = () => new DocTuneError("not-found", "This run does not exist.");

export async function storedRun(where: { id: string; projectId?: string }) {
  const run = await db().run.findFirst({ where, include: { startConfig: true } });
  if (!run) throw noSuchRun();
  return { ...run, brief: briefSchema.parse(run.brief) };
}
export type StoredRun = Awaited<ReturnType<typeof storedRun>>;

/** Every change to a run goes through here, so that those watching it hear of it. One that has ended stays as it is. */
export async function updateRun(
  id: string,
  data: Prisma.RunUpdateManyMutationInput = {},
  client: Transaction = db(),
): Promise<void> {
  await client.run.updateMany({
    where: { id, endedAt: null },
    data: { ...data, revision: { increment: 1 } },
  });
}

export async function endRun(id: string, status: RunStatus, message: string): Promise<void> {
  await db().$transaction(async (transaction) => {
    await updateRun(id, { status, message, endedAt: new Date() }, transaction);
    await transaction.runMessage.deleteMany({ where: { runId: id } });
    await transaction.runEntry.deleteMany({ where: { runId: id, kind: "answer" } });
  });
}

export async function endCancelled(id: string): Promise<void> {
  const hasResult = (await db().iteration.count({ where: { runId: id } })) > 0;
  await endRun(id, "cancelled", hasResult ? CANCELLED : "Cancelled before its first result.");
}
