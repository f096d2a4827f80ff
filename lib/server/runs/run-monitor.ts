import { setTimeout } from "node:timers/promises";
import { db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { updateRun } from "./stored-run";

const TICK_MILLISECONDS = 150;

/** Keeps a working run in touch with its row: writes what it is doing, and notices that it is cancelled or deleted. */
export function monitorRun(runId: string) {
  const cancelled = new AbortController();
  let [activity, written, stopped] = ["", "", false];

  async function tick() {
    const message = activity;
    if (message !== written) await updateRun(runId, { message });
    written = message;
    const run = await db().run.findUnique({ where: { id: runId }, select: { cancelRequested: true } });
    if (!run || run.cancelRequested) cancelled.abort();
  }

  const ticking = (async () => {
    while (!stopped) {
      await tick().catch((err) => log.warn({ err, runId }, "A run's progress could not be written"));
      await setTimeout(TICK_MILLISECONDS);
    }
  })();

  return {
    cancelled: cancelled.signal,
    report(words: string) {
      activity = words;
    },
    stop() {
      stopped = true;
      return ticking;
    },
  };
}
