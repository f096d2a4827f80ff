import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { auditFilter, eventsMatching, NEWEST_FIRST } from "./audit-filter";
import { withSubjects } from "./name-subjects";

const PAGE_SIZE = 50;

export const listAuditEvents = operation({
  input: auditFilter.extend({ page: z.coerce.number().int().min(1).max(1_000_000).default(1) }),
  needs: "site-admin",
  audit: { kind: "view", action: "Viewed the audit log" },
  async run({ page, ...filter }) {
    const where = eventsMatching(filter);
    const [total, events] = await Promise.all([
      db().auditEvent.count({ where }),
      db().auditEvent.findMany({ where, orderBy: NEWEST_FIRST, skip: (page - 1) * PAGE_SIZE, take: PAGE_SIZE }),
    ]);
    return { events: await withSubjects(events), total, page, pages: Math.ceil(total / PAGE_SIZE) };
  },
});
