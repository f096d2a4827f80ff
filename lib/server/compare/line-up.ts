import { uniq } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { costsMoney, titleOf } from "@/lib/server/store/configs";
import { describeSnapshot } from "@/lib/server/store/describe-snapshot";
import { comparableOf, FIGURE_COLUMNS } from "@/lib/server/store/figure";

export const lineUpInput = z.object({
  projectId: z.string(),
  /** The first is the one that the others are held against. */
  configIds: z.array(z.string()).min(1).max(6),
  /** By default, the newest that all of them were measured on. */
  snapshotId: z.string().optional(),
});

/** Some configs, each with its figure on one and the same snapshot, or none. No figure is ever taken from another. */
export async function lineUp({ projectId, configIds, snapshotId }: z.infer<typeof lineUpInput>) {
  const [rows, snapshots] = await Promise.all([
    db().config.findMany({
      where: { projectId, id: { in: configIds } },
      include: {
        evaluations: { select: { ...FIGURE_COLUMNS, snapshotId: true } },
        requests: true,
        user: { select: { name: true } },
      },
    }),
    db().snapshot.findMany({ where: { projectId }, orderBy: { number: "desc" }, select: { id: true, number: true } }),
  ]);
  const isMeasured = (row: (typeof rows)[number], id: string) =>
    row.evaluations.some((evaluation) => evaluation.snapshotId === id);
  const chosen = snapshotId
    ? snapshots.find(({ id }) => id === snapshotId)
    : (snapshots.find(({ id }) => rows.every((row) => isMeasured(row, id))) ?? snapshots[0]);
  if (!chosen) throw new DocTuneError("not-found", "This snapshot does not exist.");
  const snapshot = await describeSnapshot(chosen.id);

  const configs = uniq(configIds).map((id) => {
    const row = rows.find((each) => each.id === id);
    if (!row) throw new DocTuneError("not-found", "This config does not exist.");
    const evaluations = row.evaluations.filter((evaluation) => evaluation.snapshotId === snapshot.id);
    const request = row.requests.find((each) => each.snapshotId === snapshot.id);
    const { author, hours, pinned, leftOut } = row;
    return {
      id,
      author,
      hours,
      pinned,
      leftOut,
      title: titleOf(row),
      madeBy: row.user?.name ?? null,
      paid: costsMoney(row),
      uploaded: row.yaml === null,
      figure: comparableOf(evaluations, snapshot),
      evaluating: request?.failure === null,
      failure: request?.failure ?? null,
    };
  });
  return {
    snapshot,
    configs,
    snapshots: snapshots.filter(
      ({ id }, index) => index === 0 || id === snapshot.id || rows.some((row) => isMeasured(row, id)),
    ),
  };
}
