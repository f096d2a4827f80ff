import { DocTuneError } from "@/lib/errors";
import { operation } from "@/lib/server/operation";
import { approvalAsSeen } from "@/lib/server/store/live-config";
import { withNumbering } from "@/lib/server/store/numbering";
import { decisionInput } from "./approve-config";

/** Returns to the config that was live before this one was approved. Doing it again goes further back. */
export const rollBack = operation({
  input: decisionInput,
  needs: "manage",
  audit: { kind: "approval", action: "Rolled back the live config" },
  run: ({ projectId, seen, note }, { userId }) =>
    withNumbering(projectId, async (transaction) => {
      const live = await approvalAsSeen(transaction, projectId, seen);
      if (!live?.configId) throw new DocTuneError("conflict", "No config is live, so there is nothing to roll back.");
      const before = await transaction.approval.findFirst({ where: { projectId, number: live.previous ?? 0 } });
      await transaction.approval.create({
        data: {
          projectId,
          number: seen + 1,
          rollback: true,
          configId: before?.configId,
          previous: before?.previous,
          note,
          userId,
        },
      });
    }),
});
