import { setTimeout } from "node:timers/promises";
import { db } from "@/lib/server/db";
import type { Actor } from "@/lib/server/permissions";
import { getRun, type RunView } from "./get-run";

/** Reading one number from one row is cheap enough to do this often, and needs no connection of its own. */
const POLL_MILLISECONDS = 60;

/** Gives the run as it stands, and again after each change, until it ends or `isOver`. */
export async function* watchRun(actor: Actor, first: RunView, isOver = () => false): AsyncGenerator<RunView> {
  let run = first;
  yield run;
  while (!run.endedAt && !isOver()) {
    await setTimeout(POLL_MILLISECONDS);
    const now = await db().run.findUnique({ where: { id: run.id }, select: { revision: true } });
    if (now?.revision === run.revision) continue;
    run = await getRun(actor, { projectId: run.projectId, runId: run.id });
    yield run;
  }
}
