import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import type { Check } from "./checks";

/** Newest first, so the first says what is live. */
export const listApprovals = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const approvals = await db().approval.findMany({
      where: { projectId },
      orderBy: { number: "desc" },
      include: { user: { select: { name: true } }, config: { select: { id: true, number: true, name: true } } },
    });
    return approvals.map(({ number, config, rollback, previous, checks, note, user, createdAt }) => ({
      number,
      config,
      rollback,
      previous,
      checks: checks as Check[],
      note,
      by: user?.name ?? null,
      at: createdAt.toISOString(),
    }));
  },
});
