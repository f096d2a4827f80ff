import type { Command } from "commander";
import { withDatabase } from "@/lib/server/database/open";
import { untilStopped } from "@/lib/server/launcher/supervise";
import { startWorkers } from "@/worker/processors";

export function define(command: Command): void {
  command.action(async () => {
    const stopped = untilStopped();
    await withDatabase(async () => {
      const stop = startWorkers();
      if (!process.send) console.error("The worker is waiting for jobs. Ctrl-C stops it.");
      else if (process.connected) process.send("ready");
      await stopped;
      await stop();
    });
    // Jobs under way are left for the next worker.
    process.exit();
  });
}
