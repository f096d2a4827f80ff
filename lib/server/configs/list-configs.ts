import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { titleOf } from "@/lib/server/store/configs";
import { FIGURE_COLUMNS, headlineOf } from "@/lib/server/store/figure";

const MOST_LISTED = 500;

async function winnersOf(projectId: string): Promise<string[]> {
  const rows = await db().$queryRaw<{ configId: string }[]>`
    SELECT DISTINCT ON (i."runId") i."configId"
    FROM "Iteration" i JOIN "Run" r ON r.id = i."runId"
    WHERE r."projectId" = ${projectId} AND i.kept
    ORDER BY i."runId", i.number DESC`;
  return rows.map(({ configId }) => configId);
}

const noteOn = ({ number, run }: { number: number; run: { number: number } }, reason: string, isWinner: boolean) =>
  isWinner ? `Best of run ${run.number}` : `Run ${run.number}, iteration ${number}: ${reason}`;

/** Newest first: people's configs, the baseline and each run's best, or with `all` every version. */
export const listConfigs = operation({
  input: z.object({ projectId: z.string(), all: z.boolean().default(false) }),
  needs: "view",
  async run({ projectId, all }) {
    const winners = await winnersOf(projectId);
    const rows = await db().config.findMany({
      where: { projectId, ...(!all && { OR: [{ author: "person" }, { pinned: true }, { id: { in: winners } }] }) },
      orderBy: { number: "desc" },
      take: MOST_LISTED,
      omit: { yaml: true },
      include: {
        user: { select: { name: true } },
        iterations: { select: { number: true, run: { select: { number: true } } } },
        evaluations: { select: { ...FIGURE_COLUMNS, snapshot: { select: { number: true } } } },
      },
    });
    return rows.map(({ id, number, author, pinned, evaluations, iterations: [iteration], ...row }) => {
      const snapshot = Math.max(0, ...evaluations.map((evaluation) => evaluation.snapshot.number));
      return {
        id,
        number,
        author,
        pinned,
        title: titleOf({ number, name: row.name }),
        note: iteration ? noteOn(iteration, row.reason, winners.includes(id)) : row.reason,
        madeBy: row.user?.name ?? null,
        approximate: row.leftOut.length > 0,
        createdAt: row.createdAt.toISOString(),
        /** The newest snapshot that it was measured on, and its figure there. */
        snapshot: snapshot || null,
        figure: headlineOf(evaluations.filter((evaluation) => evaluation.snapshot.number === snapshot)),
      };
    });
  },
});

export type ConfigListing = Awaited<ReturnType<typeof listConfigs>>[number];
