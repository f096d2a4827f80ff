import { z } from "zod";
import { briefSchema } from "@/lib/optimizer/brief";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { startRun } from "@/lib/server/runs/start-run";

/** Starts a run on the labels as they are now, with the brief of the project's last run. */
export const runAgain = operation({
  input: z.object({ projectId: z.string() }),
  needs: "tune",
  async run({ projectId }, actor) {
    const last = await db().run.findFirst({ where: { projectId }, orderBy: { number: "desc" } });
    return startRun(actor, { projectId, brief: briefSchema.parse(last?.brief ?? {}) });
  },
});
