import { isEqual, partition, sortBy } from "es-toolkit";
import { z } from "zod";
import { READER_VERSION } from "@/lib/documents/read-cache";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { costsMoney } from "@/lib/server/store/configs";
import { FIGURE_COLUMNS, MOST_TRUSTED_FIRST, toFigure } from "@/lib/server/store/figure";
import { liveApproval } from "@/lib/server/store/live-config";

const NEWS_MILLISECONDS = 30 * 86_400_000;

async function haveSameLabels(snapshotIds: string[], split: "eval" | "test"): Promise<boolean> {
  const [first, ...others] = await db().$queryRaw<unknown[]>`
    SELECT s.schema, md5(string_agg(d."documentId" || md5(d.truth::text), '' ORDER BY d."documentId")) AS labels
    FROM "Snapshot" s LEFT JOIN "SnapshotDocument" d ON d."snapshotId" = s.id AND d.split::text = ${split}
    WHERE s.id = ANY(${snapshotIds}) GROUP BY s.id`;
  return others.every((other) => isEqual(other, first));
}

/**
 * The live config's figures before and after an upgrade that reads pages differently. Null if there was none, or once
 * the new figure is a month old or older than the approval.
 */
export const getRemeasurement = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const live = await liveApproval(projectId);
    if (!live?.config) return null;
    const configId = live.config.id;
    const evaluations = await db().evaluation.findMany({
      where: { configId },
      select: { ...FIGURE_COLUMNS, readerVersion: true, snapshotId: true, createdAt: true },
      orderBy: { createdAt: "asc" },
    });
    const [earlier, current] = partition(evaluations, ({ readerVersion }) => readerVersion < READER_VERSION);
    const mostTrusted = (some: typeof evaluations) =>
      sortBy(some, [({ measure }) => MOST_TRUSTED_FIRST.indexOf(measure)]).at(0);
    const after = mostTrusted(current);
    const before = earlier.findLast(({ measure }) => measure === after?.measure) ?? mostTrusted(earlier.toReversed());
    const newsSince = Math.max(live.createdAt.getTime(), Date.now() - NEWS_MILLISECONDS);
    if (!before || (after && after.createdAt.getTime() < newsSince)) return null;

    const requests = await db().evaluationRequest.findMany({ where: { configId }, select: { failure: true } });
    const split = before.measure === "test" ? "test" : "eval";
    return {
      configId,
      paid: costsMoney(live.config),
      before: toFigure(before),
      after: after ? toFigure(after) : null,
      /** Whether the two were scored against the same labels, so that only the upgrade lies between them. */
      isComparable:
        after?.measure === before.measure && (await haveSameLabels([before.snapshotId, after.snapshotId], split)),
      evaluating: requests.some(({ failure }) => failure === null),
      failure: requests.find(({ failure }) => failure !== null)?.failure ?? null,
    };
  },
});

export type Remeasurement = NonNullable<Awaited<ReturnType<typeof getRemeasurement>>>;
