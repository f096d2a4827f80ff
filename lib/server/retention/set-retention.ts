import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { expiredJobs } from "./expired";

const DAYS = "Give a whole number of days from 1 to 3,650.";
const days = z.int(DAYS).min(1, DAYS).max(3650, DAYS);

/** The project's period, and how many documents a period of `days` would delete at once. */
export const getRetention = operation({
  input: z.object({ projectId: z.string(), days: days.optional() }),
  needs: "manage",
  audit: false,
  async run({ projectId, days }) {
    const { retentionDays } = await db().project.findUniqueOrThrow({ where: { id: projectId } });
    return { days: retentionDays, expired: days ? await db().job.count({ where: expiredJobs(projectId, days) }) : 0 };
  },
});

/** With null, processed documents stay until someone deletes them. */
export const setRetention = operation({
  input: z.object({ projectId: z.string(), days: days.nullable() }),
  needs: "manage",
  audit: { kind: "setting", action: "Set the retention period" },
  async run({ projectId, days }) {
    await db().project.update({ where: { id: projectId }, data: { retentionDays: days } });
  },
});
