import { z } from "zod";
import { briefSchema } from "@/lib/optimizer/brief";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { type Step, summarizeCurve } from "./curve";

/** A project's runs, newest first, each with what its curve came to. */
export const listRuns = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const [runs, curves] = await Promise.all([
      db().run.findMany({
        where: { projectId },
        orderBy: { number: "desc" },
        include: {
          user: { select: { name: true } },
          snapshot: { select: { number: true } },
          _count: { select: { iterations: true } },
        },
      }),
      db().$queryRaw<{ runId: string; steps: Step[] }[]>`
        SELECT i."runId", json_agg(json_build_object(
          'number', i.number, 'configId', i."configId", 'test', t.accuracy, 'nested', n.accuracy,
          'tuning', json_build_object(
            'accuracy', e.accuracy, 'costPerPage', e."costPerPage", 'millisecondsPerPage', e."millisecondsPerPage"),
          'costPerPage', COALESCE(t."costPerPage", e."costPerPage")) ORDER BY i.number) AS steps
        FROM "Run" r
        JOIN "Iteration" i ON i."runId" = r.id AND i.kept
        JOIN "Evaluation" e ON (e."configId", e."snapshotId", e.measure) = (i."configId", r."snapshotId", 'eval')
        LEFT JOIN "Evaluation" t ON (t."configId", t."snapshotId", t.measure) = (i."configId", r."snapshotId", 'test')
        LEFT JOIN "Evaluation" n ON (n."configId", n."snapshotId", n.measure) = (i."configId", r."snapshotId", 'nested')
        WHERE r."projectId" = ${projectId}
        GROUP BY i."runId"`,
    ]);
    const stepsOf = new Map(curves.map(({ runId, steps }) => [runId, steps]));
    return runs.map(({ id, number, status, message, experiment, startConfigId, ...run }) => ({
      id,
      number,
      status,
      message,
      experiment,
      startConfigId,
      brief: briefSchema.parse(run.brief),
      snapshot: run.snapshot.number,
      startedBy: run.user?.name ?? null,
      createdAt: run.createdAt.toISOString(),
      milliseconds: run.startedAt && run.endedAt && run.endedAt.getTime() - run.startedAt.getTime(),
      iterations: Math.max(0, run._count.iterations - 1),
      ...summarizeCurve(stepsOf.get(id) ?? []),
    }));
  },
});

export type RunListing = Awaited<ReturnType<typeof listRuns>>[number];
