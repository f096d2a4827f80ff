// A worker that finishes no job, and says on standard output which it takes up. A test bundles it, runs it and kills it.
import { writeSync } from "node:fs";
import { isEqual } from "es-toolkit";
import { consume, type Processor, type QueueName } from "@/lib/server/queues";
import { PROCESSORS } from "@/worker/processors";

for (const [name, processor] of Object.entries(PROCESSORS) as [QueueName, Processor<QueueName>][]) {
  async function hold(payload: object): Promise<void> {
    // As in every processor, a job for work that has ended does nothing.
    if (!(await processor.unfinished()).some((each) => isEqual(each, payload))) return;
    writeSync(1, `${name}\n`);
    return new Promise(() => {});
  }
  consume(name, { ...processor, process: hold }, { mostCrashes: 0, lockMilliseconds: 1000 });
}
