import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { briefSchema } from "@/lib/optimizer/brief";
import { withNumbering } from "@/lib/server/configs/numbering";
import { pipelineOf, storedConfig } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { enqueue } from "@/lib/server/queues";
import { takeSnapshot } from "@/lib/server/snapshots/take-snapshot";

const input = z.object({
  projectId: z.string(),
  brief: briefSchema.prefault({}),
  startConfigId: z.string().optional(),
});

/** Records a run without queueing it, for a caller that will execute it itself. */
export const createRun = operation({
  input,
  needs: "tune",
  async run({ projectId, brief, startConfigId }, { userId }) {
    if (startConfigId) pipelineOf(await storedConfig(projectId, startConfigId));
    const { id: snapshotId } = await takeSnapshot(projectId);
    if ((await db().snapshotDocument.count({ where: { snapshotId, split: "eval" } })) < 2) {
      throw new DocTuneError(
        "invalid",
        "A run needs at least two labelled documents in the tuning set; 25 is a good number.",
      );
    }
    return withNumbering(projectId, async (transaction) => {
      const { _max } = await transaction.run.aggregate({ where: { projectId }, _max: { number: true } });
      return transaction.run.create({
        data: {
          projectId,
          snapshotId,
          brief,
          startConfigId,
          userId,
          number: (_max.number ?? 0) + 1,
          message: "Waiting for a worker",
        },
        select: { id: true, number: true },
      });
    });
  },
});

export const startRun = operation({
  input,
  needs: "tune",
  async run(request, actor) {
    const run = await createRun(actor, request);
    await enqueue("run", { runId: run.id });
    return run;
  },
});
