import { sumBy } from "es-toolkit";
import { accuracyInterval } from "@/lib/scoring/bootstrap";
import { shareRight, type Weights } from "@/lib/scoring/tally";
import { db } from "@/lib/server/db";

const MOST_AUDITS = 2000;

export type Audit = { chance: number; checked: number; wrong: number };

/** A document that was picked with a smaller chance stands for more. */
export function errorRateOf(audits: Audit[]) {
  const weights = audits.map(
    ({ chance, checked, wrong }): Weights => ({ right: (checked - wrong) / chance, total: checked / chance }),
  );
  const [checked, right] = [sumBy(audits, (audit) => audit.checked), shareRight(weights)];
  const [low, high] = accuracyInterval(weights, right, checked);
  const interval: [number, number] = [1 - high, 1 - low];
  return { checked, wrong: sumBy(audits, ({ wrong }) => wrong), rate: 1 - right, interval };
}

/** How wrong a config's automated documents are, going by the latest that were picked at random and checked whole. */
export async function auditOf(projectId: string, configId: string) {
  const picked = { projectId, batch: { configId }, auditChance: { not: null } };
  const jobs = await db().job.findMany({
    where: { ...picked, review: "reviewed", checkedValues: { gt: 0 } },
    orderBy: { createdAt: "desc" },
    take: MOST_AUDITS,
    select: { auditChance: true, checkedValues: true, wrongValues: true },
  });
  const audits = jobs.map((job) => ({
    chance: job.auditChance ?? 1,
    checked: job.checkedValues,
    wrong: job.wrongValues,
  }));
  const asWholes = audits.map(({ chance, wrong }) => ({ chance, checked: 1, wrong: Math.min(wrong, 1) }));
  return {
    waiting: await db().job.count({ where: { ...picked, review: "waiting" } }),
    rejected: await db().job.count({ where: { ...picked, review: "rejected" } }),
    errors: audits.length > 0 ? { values: errorRateOf(audits), documents: errorRateOf(asWholes) } : null,
  };
}
