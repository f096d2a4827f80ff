import { type Command, Option } from "commander";
import { hasBucket } from "@/lib/server/bucket";
import { withDatabase } from "@/lib/server/database/open";
import { untilStopped } from "@/lib/server/launcher/supervise";
import type { QueueName } from "@/lib/server/queues";
import { QUEUE_NAMES, startWorkers } from "@/worker/processors";

/** Uploads wait on the web app's disk, so a worker on a machine of its own leaves imports to the one that serves. */
const defaultQueues = () => QUEUE_NAMES.filter((name) => name !== "import" || !hasBucket() || process.send);

export function define(command: Command): void {
  command
    .addOption(new Option("--queues <names...>", "by default, all that this machine can do").choices(QUEUE_NAMES))
    .action(async ({ queues = defaultQueues() }: { queues?: QueueName[] }) => {
      const stopped = untilStopped();
      await withDatabase(async () => {
        const stop = startWorkers(queues);
        if (!process.send) console.error("The worker is waiting for jobs. Ctrl-C stops it.");
        else if (process.connected) process.send("ready");
        await stopped;
        await stop();
      });
      // Jobs under way are left for the next worker.
      process.exit();
    });
}
