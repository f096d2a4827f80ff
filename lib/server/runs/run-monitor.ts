import { setTimeout } from "node:timers/promises";
import { db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { updateRun } from "./stored-run";

const TICK_MILLISECONDS = 150;

/** Thrown through a run to put it down between two steps. Its message is shown on the run's page. */
export class Pause extends Error {}

/** Writes what a run is doing to its row, and notices that it is paused, cancelled or deleted. */
export function monitorRun(runId: string) {
  const [cancelled, paused] = [new AbortController(), new AbortController()];
  let [activity, written, stopped] = ["", "", false];

  async function tick() {
    const message = activity;
    if (message !== written) await updateRun(runId, { message });
    written = message;
    const run = await db().run.findUnique({
      where: { id: runId },
      select: { cancelRequested: true, pauseRequested: true },
    });
    if (!run || run.cancelRequested) cancelled.abort();
    else if (run.pauseRequested) paused.abort(new Pause("Paused."));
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
    report(words: string) {
      activity = words;
    },
    stop() {
      stopped = true;
      return ticking;
    },
  };
}
