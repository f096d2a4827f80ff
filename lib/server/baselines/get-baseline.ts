import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { costsMoney, titleOf } from "@/lib/server/store/configs";
import { describeSnapshot } from "@/lib/server/store/describe-snapshot";
import { comparableOf, FIGURE_COLUMNS } from "@/lib/server/store/figure";

/** The pinned config, with its figure on one snapshot if it has one. */
export const getBaseline = operation({
  input: z.object({ projectId: z.string(), snapshotId: z.string() }),
  needs: "view",
  async run({ projectId, snapshotId }) {
    const config = await db().config.findFirst({
      where: { projectId, pinned: true },
      include: { evaluations: { where: { snapshotId }, select: FIGURE_COLUMNS }, requests: { where: { snapshotId } } },
    });
    if (!config) return null;
    const [request] = config.requests;
    return {
      id: config.id,
      title: titleOf(config),
      paid: costsMoney(config),
      figure:
        config.evaluations.length > 0 ? comparableOf(config.evaluations, await describeSnapshot(snapshotId)) : null,
      evaluating: request?.failure === null,
      failure: request?.failure ?? null,
    };
  },
});
