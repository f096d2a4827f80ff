import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Label } from "@/lib/labels/label";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { jobInput, storedJob } from "@/lib/server/store/batches";
import { announce } from "@/lib/server/store/deliveries";
import { lockResult, reviewOf } from "@/lib/server/store/follow-label";

/** A rejected document leaves the queue and gives no values. A null reason takes that back, with all its corrections. */
export const rejectDocument = operation({
  input: jobInput.extend({ reason: z.string().trim().min(1, "Say why it is rejected.").max(500).nullable() }),
  needs: "label",
  run: ({ reason, ...ids }) =>
    db().$transaction(async (transaction) => {
      await lockResult(transaction, { id: ids.jobId });
      const job = await storedJob(ids, transaction);
      if (job.status !== "done") throw new DocTuneError("conflict", "This document has no values to reject.");
      if (job.rejection === reason) return;
      const document = await transaction.document.findUnique({ where: { id: job.documentId ?? "" } });
      const review = reviewOf({ ...job, rejection: reason }, (document?.label ?? {}) as Label);
      await transaction.job.update({
        where: { id: job.id },
        data: { rejection: reason, review },
        select: { id: true },
      });
      await announce(transaction, [job.id]);
    }),
});
