import { isEqual, maxBy, omit } from "es-toolkit";
import { briefSchema } from "@/lib/optimizer/brief";
import { standingUnder } from "@/lib/optimizer/guardrails/ceilings";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { runInput, storedRun } from "@/lib/server/store/runs";

/** The runs that were launched with this one under the same brief, and which of them leads. Only tuning scores choose. */
export const getRepeats = operation({
  input: runInput,
  needs: "view",
  async run({ projectId, runId }) {
    const { experiment, brief, snapshotId } = await storedRun({ id: runId, projectId });
    const evaluations = {
      where: { snapshotId, measure: "eval" as const },
      select: { accuracy: true, costPerPage: true, millisecondsPerPage: true },
    };
    const rows = await db().run.findMany({
      where: experiment === null ? { id: runId } : { projectId, experiment },
      orderBy: { number: "asc" },
      include: {
        iterations: {
          where: { kept: true },
          orderBy: { number: "desc" },
          take: 1,
          select: { config: { select: { evaluations } } },
        },
      },
    });
    const runs = rows
      .filter((run) => isEqual(omit(briefSchema.parse(run.brief), ["seed"]), omit(brief, ["seed"])))
      .map(({ id, number, endedAt, iterations }) => ({
        id,
        number,
        hasEnded: endedAt !== null,
        best: iterations.at(0)?.config.evaluations.at(0) ?? null,
      }));
    const leader = maxBy(runs, ({ best }) => (best ? standingUnder(brief, best) : -Infinity));
    return { runs, leaderId: leader?.id ?? runId };
  },
});
