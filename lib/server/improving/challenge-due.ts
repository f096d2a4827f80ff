import { db } from "@/lib/server/db";
import type { Challenge, Prisma } from "@/lib/server/generated/client";
import { driftOf } from "@/lib/server/processing/drift";
import { liveApproval } from "@/lib/server/store/live-config";
import type { StoredProject } from "@/lib/server/store/projects";
import { type Comparison, isBetter } from "./compare-on-reviewed";

export type Reason = "corrections" | "layouts";

/** Once new layouts have risen, this many reviewed documents of them are enough to learn from. */
const NEW_LAYOUT_REVIEWS = 10;
/** Between two attempts on one live config. */
const REST_MILLISECONDS = 24 * 3_600_000;

export const isOnOffer = ({ comparison, isDismissed }: Challenge): boolean =>
  comparison !== null && !isDismissed && isBetter(comparison as Comparison);

/** The live config, the last attempt on it since it was approved, and what reviewers have done since either. */
export async function sinceLastChange(projectId: string) {
  const approval = await liveApproval(projectId);
  if (!approval?.configId) return null;
  const last = await db().challenge.findFirst({
    where: { projectId, liveId: approval.configId, createdAt: { gte: approval.createdAt } },
    orderBy: { createdAt: "desc" },
  });
  const reviewedAt = { gt: (last ?? approval).createdAt };
  const count = (where: Prisma.JobWhereInput) =>
    db().job.count({ where: { projectId, review: "reviewed", reviewedAt, checkedValues: { gt: 0 }, ...where } });
  return {
    liveId: approval.configId,
    last,
    corrected: await count({ wrongValues: { gt: 0 } }),
    ofNewLayouts: await count({ knownLayout: false }),
  };
}

/** Why a run should start by itself now, if it should. None does while a challenger waits for a decision. */
export async function challengeDue(project: StoredProject): Promise<{ liveId: string; reason: Reason } | null> {
  const standing = project.runsAfter !== null && (await sinceLastChange(project.id));
  if (!standing) return null;
  const { liveId, last, corrected, ofNewLayouts } = standing;
  if (last && (isOnOffer(last) || Date.now() - last.createdAt.getTime() < REST_MILLISECONDS)) return null;
  if (corrected >= (project.runsAfter ?? 0)) return { liveId, reason: "corrections" };
  if (ofNewLayouts < NEW_LAYOUT_REVIEWS) return null;
  const { signs } = await driftOf(project, liveId);
  return signs.some(({ sign, hasRisen }) => sign === "unknownLayout" && hasRisen)
    ? { liveId, reason: "layouts" }
    : null;
}
