import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { adoptLentCopies } from "@/lib/server/documents/lent-copies";
import { operation } from "@/lib/server/operation";
import { authorize, may } from "@/lib/server/permissions";
import { configInput, loadFittedConfig, storedConfig } from "@/lib/server/store/configs";
import { approvalAsSeen, liveApproval } from "@/lib/server/store/live-config";
import { withNumbering } from "@/lib/server/store/numbering";
import { checksFor } from "./checks";

/** `seen` is the number of the newest approval that the person was shown, or 0. */
export const decisionInput = z.object({
  projectId: z.string(),
  seen: z.int(),
  note: z.string().trim().max(2000).default(""),
});

/** What a person is shown before approving a config. */
export const getApprovalChecks = operation({
  input: configInput,
  needs: "view",
  async run({ projectId, configId }, actor) {
    const live = await liveApproval(projectId);
    return {
      seen: live?.number ?? 0,
      number: (await storedConfig(projectId, configId)).number,
      mayApprove: may(await authorize(actor, projectId, "view"), "manage"),
      liveNumber: live?.config?.number ?? null,
      checks: await checksFor(projectId, configId, live?.configId ?? null),
    };
  },
});

export const approveConfig = operation({
  input: decisionInput.extend(configInput.shape),
  needs: "manage",
  audit: { kind: "approval", action: "Approved a config" },
  async run({ projectId, configId, seen, note }, { userId }) {
    if (!userId) throw new DocTuneError("forbidden", "Only a person who is signed in can approve a config.");
    // Fails for a config that could not process a document.
    await loadFittedConfig(projectId, configId);
    const checks = await checksFor(projectId, configId, (await liveApproval(projectId))?.configId ?? null);
    if (!note && checks.some(({ outcome }) => outcome === "failed")) {
      throw new DocTuneError("invalid", "This config fails a check. Say in the note why it should go live anyway.");
    }
    await withNumbering(projectId, async (transaction) => {
      const live = await approvalAsSeen(transaction, projectId, seen);
      if (live?.configId === configId) throw new DocTuneError("conflict", "This config is already live.");
      const previous = live?.configId ? live.number : null;
      await transaction.approval.create({
        data: { projectId, number: seen + 1, configId, previous, checks, note, userId },
      });
    });
    await adoptLentCopies(projectId);
  },
});
