import type { Prisma } from "@/lib/server/generated/client";

export const daysAgo = (days: number): Date => new Date(Date.now() - days * 86_400_000);

/** The processed documents that a period has run out for. One that is still to be read, reviewed or sent on stays. */
export const expiredJobs = (projectId: string, days: number): Prisma.JobWhereInput => ({
  projectId,
  changedAt: { lt: daysAgo(days) },
  status: { not: "queued" },
  review: { not: "waiting" },
  deliveries: { none: { dueAt: { not: null } } },
});
