import { z } from "zod";
import { db } from "@/lib/server/db";
import type { Challenge } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/store/projects";
import { isOnOffer, type Reason, sinceLastChange } from "./challenge-due";
import type { Comparison } from "./compare-on-reviewed";
import { auditOf } from "./error-rate";
import { runOfChallenge } from "./execute-challenge";
import { spentOnChallenges } from "./start-challenge";

const inProject = z.object({ projectId: z.string() });

async function describe(challenge: Challenge) {
  const { id, liveId, challengerId, snapshotId, learnedFrom, isDismissed, endedAt } = challenge;
  const run = await runOfChallenge(challenge);
  async function sideOf(configId: string) {
    const { number, evaluations } = await db().config.findUniqueOrThrow({
      where: { id: configId },
      select: {
        number: true,
        evaluations: { where: { snapshotId: snapshotId ?? "", measure: "test" }, select: { accuracy: true } },
      },
    });
    return { configId, number, testAccuracy: evaluations.at(0)?.accuracy ?? null };
  }
  const comparison = challenge.comparison as Comparison | null;
  return {
    ...{ id, snapshotId, learnedFrom, isDismissed },
    failure: challenge.failure,
    reason: challenge.reason as Reason,
    isRunning: endedAt === null,
    run: run && { id: run.id, number: run.number },
    offer:
      comparison && challengerId && isOnOffer(challenge)
        ? {
            live: { ...comparison.live, ...(await sideOf(liveId)) },
            challenger: { ...comparison.challenger, ...(await sideOf(challengerId)) },
          }
        : null,
  };
}

/** The live config's error rate in production, and how the attempt to beat it stands. Null while nothing is live. */
export const getImprovement = operation({
  input: inProject,
  needs: "view",
  async run({ projectId }) {
    const standing = await sinceLastChange(projectId);
    if (!standing) return null;
    const { auditShare, runsAfter, monthlyBudget, setsAside } = await storedProject(projectId);
    return {
      settings: { auditShare, runsAfter, monthlyBudget, setsAside },
      audit: await auditOf(projectId, standing.liveId),
      corrected: standing.corrected,
      spent: await spentOnChallenges(projectId),
      challenge: standing.last && (await describe(standing.last)),
    };
  },
});

export const setImprovement = operation({
  input: inProject.extend({
    setsAside: z.boolean().optional(),
    auditShare: z.number().min(0).max(1).optional(),
    runsAfter: z.int().min(5).max(10_000).nullable().optional(),
    monthlyBudget: z.number().min(0).max(100_000).optional(),
  }),
  needs: "manage",
  audit: { kind: "setting", action: "Changed how new documents are watched" },
  run: async ({ projectId, ...data }) =>
    void (await db().project.update({ where: { id: projectId }, data, select: { id: true } })),
});

/** The challenger stays among the configs. The next attempt waits for new corrections. */
export const dismissChallenger = operation({
  input: inProject.extend({ challengeId: z.string() }),
  needs: "manage",
  audit: { kind: "approval", action: "Dismissed a challenger" },
  run: async ({ projectId, challengeId }) =>
    void (await db().challenge.updateMany({ where: { projectId, id: challengeId }, data: { isDismissed: true } })),
});
