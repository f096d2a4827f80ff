import { setTimeout } from "node:timers/promises";
import { db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { documentDeleted, type Loaded } from "@/lib/server/store/intact";
import { updateRun } from "@/lib/server/store/runs";

const TICK_MILLISECONDS = 150;

/** Thrown through a run to put it down between two steps. Its message is shown on the run's page. */
export class Pause extends Error {}

/** Writes what a run is doing to its row, and notices that it is paused, cancelled or deleted, or has lost a document. */
export function monitorRun(runId: string, { deletedDocuments }: Loaded) {
  const [cancelled, paused, outdated] = [new AbortController(), new AbortController(), new AbortController()];
  let [activity, written, stopped] = ["", "", false];

  async function tick() {
    const message = activity;
    if (message !== written) await updateRun(runId, { message });
    written = message;
    const run = await db().run.findUnique({
      where: { id: runId },
      select: { cancelRequested: true, pauseRequested: true, snapshot: { select: { deletedDocuments: true } } },
    });
    if (!run || run.cancelRequested) cancelled.abort();
    else if (run.pauseRequested) paused.abort(new Pause("Paused."));
    if (run && run.snapshot.deletedDocuments > deletedDocuments) outdated.abort(documentDeleted());
  }

  const ticking = (async () => {
    while (!stopped) {
      await tick().catch((err) => log.warn({ err, runId }, "A run's progress could not be written"));
      await setTimeout(TICK_MILLISECONDS);
    }
  })();

  return {
    cancelled: cancelled.signal,
    paused: paused.signal,
    outdated: outdated.signal,
    report(words: string) {
      activity = words;
    },
    stop() {
      stopped = true;
      return ticking;
    },
  };
}
