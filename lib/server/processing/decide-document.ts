import { z } from "zod";
import { HOLDS, type Hold, type Matches } from "@/lib/review/findings";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { jobInput, storedJob } from "@/lib/server/store/batches";
import { decideOn } from "@/lib/server/store/settle-result";

/** What a reviewer may have to decide besides the values. It changes with their corrections. */
export const getFindings = operation({
  input: jobInput,
  needs: "view",
  async run(ids) {
    const { matches, holds, duplicateOfId, rejection } = await storedJob(ids);
    const select = { id: true, name: true, createdAt: true };
    const original = await db().job.findUnique({ where: { id: duplicateOfId ?? "" }, select });
    return {
      matches: matches as Matches,
      holds: holds as Hold[],
      rejection,
      original: original && { ...original, createdAt: original.createdAt.toISOString() },
    };
  },
});

/** A rejected document leaves the queue and gives no values. A null reason takes that back, with all its corrections. */
export const rejectDocument = operation({
  input: jobInput.extend({ reason: z.string().trim().min(1, "Say why it is rejected.").max(500).nullable() }),
  needs: "label",
  run: ({ reason, ...ids }) => decideOn(ids, () => ({ rejection: reason })),
});

/** A reviewer says that what held a document up is no reason to reject it. */
export const releaseDocument = operation({
  input: jobInput.extend({ hold: z.enum(Object.keys(HOLDS) as Hold[]) }),
  needs: "label",
  run: ({ hold, ...ids }) =>
    decideOn(ids, ({ holds, released }) =>
      holds.includes(hold) ? { holds: holds.filter((each) => each !== hold), released: [...released, hold] } : {},
    ),
});
