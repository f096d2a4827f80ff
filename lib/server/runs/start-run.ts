import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { modelRefusal } from "@/lib/optimizer/guardrails/edits";
import { checkEnoughToTune } from "@/lib/optimizer/optimize";
import { checkSetUp } from "@/lib/providers/textract";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { enqueue } from "@/lib/server/queues";
import { pipelineOf, storedConfig } from "@/lib/server/store/configs";
import { withNumbering } from "@/lib/server/store/numbering";
import { AWAITS_WORKER } from "@/lib/server/store/runs";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { countTunedOn } from "@/lib/server/store/tuned-on-test";
import { modelsSetUp } from "./get-launch-options";

const input = z.object({
  projectId: z.string(),
  brief: briefSchema.prefault({}),
  startConfigId: z.string().optional(),
});

/** Refuses a brief that names a model that is not set up, and names the agent's if the brief leaves that open. */
async function withModelsChecked(projectId: string, brief: Brief): Promise<Brief> {
  if (brief.optimizer !== "agent" && brief.models.length === 0) return brief;
  const models = await modelsSetUp(projectId);
  checkSetUp(models, brief.models);
  return brief.optimizer === "agent"
    ? { ...brief, agent: { ...brief.agent, model: models.get(brief.agent.model).name } }
    : brief;
}

/** A config owes its settings to the documents that it and its ancestors were tuned on, even once it is fitted afresh. */
async function refuseStartTunedOnTest(configId: string, snapshotId: string): Promise<void> {
  const tunedOn = await db().$queryRaw<{ id: string }[]>`
    WITH RECURSIVE lineage AS (
      SELECT id, "parentId" FROM "Config" WHERE id = ${configId}
      UNION SELECT c.id, c."parentId" FROM "Config" c JOIN lineage ON c.id = lineage."parentId")
    SELECT DISTINCT r."snapshotId" AS id FROM lineage
    JOIN "Iteration" i ON i."configId" = lineage.id
    JOIN "Run" r ON r.id = i."runId"
    WHERE r."snapshotId" <> ${snapshotId}`;
  const seen = await countTunedOn(
    snapshotId,
    tunedOn.map(({ id }) => id),
  );
  if (seen === 0) return;
  throw new DocTuneError(
    "conflict",
    `That config was tuned on ${formatCount(seen, "document")} now in the test set, which would flatter the test score. Start from the beginning instead.`,
  );
}

/** Records runs on one snapshot, without queueing them. Several share the number of an experiment. */
export async function recordRuns(request: {
  projectId: string;
  briefs: Brief[];
  startConfigId?: string;
  /** Without one, the labels as they are now. */
  snapshotId?: string;
  userId: string | null;
}) {
  const { projectId, startConfigId, userId } = request;
  const briefs = await Promise.all(request.briefs.map((brief) => withModelsChecked(projectId, brief)));
  const start = startConfigId && pipelineOf(await storedConfig(projectId, startConfigId));
  const refusal = start && briefs.map((brief) => modelRefusal(brief, start)).find(Boolean);
  if (refusal) throw new DocTuneError("invalid", `${refusal} The starting config calls it.`);
  const snapshotId = request.snapshotId ?? (await takeSnapshot(projectId)).id;
  if (startConfigId) await refuseStartTunedOnTest(startConfigId, snapshotId);
  checkEnoughToTune(await db().snapshotDocument.count({ where: { snapshotId, split: "eval" } }));
  return withNumbering(projectId, async (transaction) => {
    const { _max } = await transaction.run.aggregate({
      where: { projectId },
      _max: { number: true, experiment: true },
    });
    const shared = { projectId, snapshotId, startConfigId, userId, message: AWAITS_WORKER };
    const experiment = briefs.length > 1 ? (_max.experiment ?? 0) + 1 : null;
    return transaction.run.createManyAndReturn({
      data: briefs.map((brief, index) => ({ ...shared, brief, experiment, number: (_max.number ?? 0) + 1 + index })),
      select: { id: true, number: true },
    });
  });
}

export function queueRuns(runs: { id: string }[]): Promise<void> {
  const payloads = runs.map(({ id }) => ({ runId: id }));
  return enqueue("run", payloads);
}

/** Records a run for a caller that will execute it itself. */
export const createRun = operation({
  input,
  needs: "tune",
  async run({ brief, ...request }, { userId }) {
    return (await recordRuns({ ...request, briefs: [brief], userId }))[0];
  },
});

/** The briefs for the best of `repeats` runs. Agents differ by themselves; a search differs only with its seed. */
export const repeated = (brief: Brief, repeats: number): Brief[] =>
  Array.from({ length: repeats }, (_, index) => ({
    ...brief,
    seed: brief.seed + (brief.optimizer === "search" ? index : 0),
  }));

export const repeatsSchema = z.int().min(1).max(10).default(1);

/** With `repeats`, so many runs start, each with the whole spending limit. Returns the first. */
export const startRun = operation({
  input: input.extend({ repeats: repeatsSchema }),
  needs: "tune",
  async run({ brief, repeats, ...request }, { userId }) {
    const runs = await recordRuns({ ...request, briefs: repeated(brief, repeats), userId });
    await queueRuns(runs);
    return runs[0];
  },
});
