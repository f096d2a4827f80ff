import { setTimeout as sleep } from "node:timers/promises";
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type Job,
  Queue,
  UnrecoverableError,
  Worker,
} from "bullmq";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { poolSettings } from "./connection";
import { forPeople, isOutage } from "./faults";
import { log } from "./log";
import { onePerProcess } from "./one-per-process";
import { workOwner } from "./work-owner";

/** A payload only names rows: Postgres holds the work and its state, so a lost or repeated job does no harm. */
const PAYLOADS = {
  import: z.object({ importId: z.string() }),
  draft: z.object({ projectId: z.string(), version: z.int(), documentId: z.string().optional() }),
  process: z.object({ jobId: z.string(), priority: z.int() }),
  source: z.object({ connectionId: z.string() }),
  delivery: z.object({ deliveryId: z.string() }),
  challenge: z.object({ projectId: z.string() }),
  run: z.object({ runId: z.string() }),
  evaluation: z.object({
    configId: z.string(),
    snapshotId: z.string(),
    helper: z.object({ measure: z.enum(["eval", "test"]), number: z.int() }).optional(),
  }),
};

export type QueueName = keyof typeof PAYLOADS;
export type Payload<Name extends QueueName> = z.infer<(typeof PAYLOADS)[Name]>;

export type Processor<Name extends QueueName> = {
  concurrency: number;
  /** For work that only a sweep queues, and that should not wait for the usual one. */
  sweepMilliseconds?: number;
  /** For long work: a count that rises as it gets on. Only crashes since it last rose are held against the work. */
  progress?: (payload: Payload<Name>) => Promise<number>;
  /** Must be safe to repeat. It is tried again after any error but a `DocTuneError` that a retry cannot mend. */
  process: (payload: Payload<Name>) => Promise<unknown>;
  /** Records that the last attempt failed, so that the work is no longer unfinished. Members may see the message. */
  giveUp: (payload: Payload<Name>, error: DocTuneError) => Promise<unknown>;
  /** The work that Postgres says is waiting or under way. Whatever of it has no job is queued again. */
  unfinished: () => Promise<Payload<Name>[]>;
};

const ATTEMPTS = 3;
const SWEEP_MILLISECONDS = 15_000;
const SPREAD_MILLISECONDS = 5000;

const USUAL_PATIENCE = {
  /** How often a job may have been in hand when a worker died, before it is taken for the cause. */
  mostCrashes: 10,
  /** How long a worker may be silent before its jobs pass to another. */
  lockMilliseconds: 10_000,
};
type Patience = typeof USUAL_PATIENCE;

export class KeptCrashing extends DocTuneError {
  constructor() {
    super("unreadable", "The worker crashed each time that it worked on this.");
  }
}

function backend() {
  const { REDIS_URL } = process.env;
  return {
    connection: REDIS_URL ? { url: REDIS_URL } : { ...poolSettings(), max: 2 },
    factory: (REDIS_URL ? createRedisBackend : createPostgresBackend) as BackendFactory,
  };
}

const queues = onePerProcess("queues", () => new Map<QueueName, Queue>());

function queueOf(name: QueueName): Queue {
  let queue = queues.get(name);
  if (!queue) {
    const { connection, factory } = backend();
    queue = new Queue(name, { connection }, factory) as Queue;
    queue.on("error", (err) => log.warn({ err, queue: name }, "The queue lost its connection"));
    queues.set(name, queue);
  }
  return queue;
}

/** Call this once the rows are committed. A payload that is already waiting or under way is not queued twice. */
export async function enqueue<Name extends QueueName>(name: Name, payloads: Payload<Name> | Payload<Name>[]) {
  const jobs = [payloads].flat().map((data) => ({
    name,
    data,
    opts: {
      jobId: hashValue(data),
      // The lowest goes first.
      priority: "priority" in data ? (data.priority as number) : undefined,
      attempts: ATTEMPTS,
      backoff: { type: "exponential", delay: 2000 },
      removeOnComplete: true,
      removeOnFail: true,
    },
  }));
  if (jobs.length === 0) return;
  // The rows are what was promised. If the queue is away, no one has to wait for it: a sweep will find them.
  const queue = queueOf(name);
  const adding = queue.addBulk(jobs).catch((err) => {
    log.warn({ err, queue: name }, "Jobs could not be queued yet");
    // A queue whose first connection failed never makes another.
    if (queues.get(name) === queue) queues.delete(name);
    return queue.close().catch(() => {});
  });
  await Promise.race([adding, sleep(3000, undefined, { ref: false })]);
}

async function mindCrashes(job: Job, most: number, progress: () => Promise<number> | undefined): Promise<void> {
  if (job.stalledCounter === 0) return;
  let last = (job.progress || { count: 0, crashes: 0 }) as { count: number; crashes: number };
  const count = (await progress()) ?? 0;
  if (count > last.count) {
    last = { count, crashes: job.stalledCounter };
    await job.updateProgress(last);
  }
  const crashes = job.stalledCounter - last.crashes;
  if (crashes > most) throw new KeptCrashing();
  // Spread out, the jobs that only shared the worker with the cause get through.
  if (crashes >= 2) await sleep(Math.random() * SPREAD_MILLISECONDS);
}

function openWorker<Name extends QueueName>(name: Name, processor: Processor<Name>, patience: Patience) {
  const { connection, factory } = backend();
  // A queue that has lost its contents hands out again what is still in hand here, and a model would be paid twice.
  const inHand = new Map<string | undefined, Promise<unknown>>();
  const worker = new Worker(
    name,
    async (job) => {
      const payload = PAYLOADS[name].parse(job.data) as Payload<Name>;
      try {
        await mindCrashes(job, patience.mostCrashes, () => processor.progress?.(payload));
        const start = () => workOwner.run(job.id, () => processor.process(payload));
        const work = inHand.get(job.id) ?? start().finally(() => inHand.delete(job.id));
        inHand.set(job.id, work);
        await work;
      } catch (err) {
        log.warn({ err, queue: name, payload }, "A job failed");
        const error = forPeople(err);
        const lasting = error.code !== "unavailable";
        // An outage never ends the work: once its attempts are spent, a sweep queues it again.
        if (isOutage(err) || (!lasting && job.attemptsMade + 1 < ATTEMPTS)) throw err;
        await processor.giveUp(payload, error);
        throw new UnrecoverableError();
      }
    },
    {
      connection,
      concurrency: processor.concurrency,
      lockDuration: patience.lockMilliseconds,
      stalledInterval: patience.lockMilliseconds / 5,
      // Out of reach: BullMQ would drop the job without a word to its rows, so `mindCrashes` decides.
      maxStalledCount: 1_000_000,
    },
    factory,
  );
  worker.on("error", (err) => log.warn({ err, queue: name }, "The worker lost its connection"));
  return worker;
}

/** Does `work` now and every so often, never twice at once, until the returned function is called. */
export function keepSweeping(
  what: string,
  work: () => Promise<unknown>,
  milliseconds = SWEEP_MILLISECONDS,
): () => Promise<void> {
  const stopping = new AbortController();
  const sweeping = (async () => {
    while (!stopping.signal.aborted) {
      await work().catch((err) => log.warn({ err }, `The sweep of ${what} failed`));
      await sleep(milliseconds, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return sweeping;
  };
}

/** Works through a queue until the returned function is called. Jobs under way then pass to the next worker. */
export function consume<Name extends QueueName>(
  name: Name,
  processor: Processor<Name>,
  patience = USUAL_PATIENCE,
): () => Promise<void> {
  let worker = openWorker(name, processor, patience);
  let isFirst = true;
  async function sweep() {
    // A worker whose first connection failed never makes another, so it is replaced.
    const watched = worker;
    if (!isFirst) {
      watched.waitUntilReady().catch(() => {
        watched.close(true).catch(() => {});
        if (worker === watched) worker = openWorker(name, processor, patience);
      });
    }
    isFirst = false;
    await enqueue(name, await processor.unfinished());
  }
  const stopSweeping = keepSweeping(`the ${name} queue`, sweep, processor.sweepMilliseconds);

  return async () => {
    await stopSweeping();
    await worker.close(true);
  };
}

export async function closeQueues(): Promise<void> {
  await Promise.all([...queues.values()].map((queue) => queue.close()));
  queues.clear();
}
