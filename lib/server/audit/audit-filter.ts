import { z } from "zod";
import type { Prisma } from "@/lib/server/generated/client";
import { AuditKind } from "@/lib/server/generated/enums";

const DAY = 86_400_000;

/** Days are those of UTC, and both ends count. */
export const auditFilter = z.object({
  kind: z.enum(AuditKind).optional(),
  who: z.string().trim().max(254).optional(),
  project: z.string().trim().max(120).optional(),
  about: z.string().trim().max(40).optional(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
});

/** Prisma passes LIKE's wildcards on, and an email may hold one. */
const holding = (text: string) => ({ contains: text.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" as const });

/** The details under which an id can stand, alone or in a list. */
const SUBJECTS = ["documentId", "document", "jobId", "batchId", "configId", "userId"];

export function eventsMatching(filter: z.output<typeof auditFilter>): Prisma.AuditEventWhereInput {
  const { kind, who, project, about, from, to } = filter;
  const naming = (name: string) => [
    { details: { path: [name], equals: about } },
    { details: { path: [`${name}s`], array_contains: [about ?? ""] } },
  ];
  return {
    kind,
    at: { gte: from && new Date(from), lt: to && new Date(Date.parse(to) + DAY) },
    ...(project && { project: holding(project) }),
    AND: [
      who ? { OR: [{ actor: holding(who) }, { address: who }] } : {},
      about ? { OR: SUBJECTS.flatMap(naming) } : {},
    ],
  };
}

export const NEWEST_FIRST = [{ at: "desc" as const }, { id: "desc" as const }];
