import { z } from "zod";
import { isPaid } from "@/lib/config/models-named";
import { maxErrorSchema } from "@/lib/config/review-settings";
import { automationCurve } from "@/lib/pipeline/review/automation";
import { evidenceFor } from "@/lib/server/approvals/evidence";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { pipelineOf } from "@/lib/server/store/configs";
import { liveApproval } from "@/lib/server/store/live-config";
import { markedDocuments } from "@/lib/server/store/marks";
import { storedProject } from "@/lib/server/store/projects";
import { summarizeBatches } from "@/lib/server/store/results";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import { dailyCounts, driftOf } from "./drift";

const inProject = z.object({ projectId: z.string() });

export const listBatches = operation({
  input: inProject.extend({ offset: z.int().min(0).default(0), limit: z.int().min(1).max(200).default(10) }),
  needs: "view",
  async run({ projectId, offset, limit }) {
    const where = { projectId };
    const page = await db().batch.findMany({
      where,
      orderBy: { createdAt: "desc" },
      skip: offset,
      take: limit,
      select: { id: true },
    });
    return {
      batches: await summarizeBatches(page.map(({ id }) => id)),
      total: await db().batch.count({ where }),
      waiting: await db().job.count({ where: { projectId, review: "waiting" } }),
    };
  },
});

/** How much the live config can be left to do alone, and whether new documents still look like the old. */
export const getAutomation = operation({
  input: inProject,
  needs: "view",
  async run({ projectId }) {
    const [project, rule, live] = await Promise.all([
      storedProject(projectId),
      reviewRuleOf(projectId),
      liveApproval(projectId),
    ]);
    if (!live?.configId || !live.config) return null;
    const evaluation = await evidenceFor(projectId, live.configId);
    const curve = evaluation ? automationCurve(rule, await markedDocuments(evaluation)) : [];
    return {
      rule,
      curve,
      measure: evaluation?.measure ?? null,
      /** Null for a config that costs nothing. */
      spendLimit: isPaid(pipelineOf(live.config)) ? project.batchSpendLimit : null,
      drift: await driftOf(project, live.configId),
      days: await dailyCounts(projectId),
    };
  },
});

/** Applies to batches that are sent from now on. `percent` is a threshold of confidence, and `maxError` replaces it. */
export const setProcessing = operation({
  input: inProject.extend({
    maxError: maxErrorSchema.optional(),
    percent: z.int().min(0).max(100).optional(),
    batchSpendLimit: z.number().min(0).max(100_000).optional(),
  }),
  needs: "manage",
  audit: { kind: "setting", action: "Changed the settings for processing" },
  async run({ projectId, maxError, percent, batchSpendLimit }) {
    const reviewThreshold = percent !== undefined ? percent / 100 : maxError === undefined ? undefined : null;
    await db().project.update({ where: { id: projectId }, data: { maxError, reviewThreshold, batchSpendLimit } });
  },
});
