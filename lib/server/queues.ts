import { setTimeout as sleep } from "node:timers/promises";
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  Queue,
  UnrecoverableError,
  Worker,
} from "bullmq";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { forPeople, isOutage } from "./faults";
import { log } from "./log";

/** A payload only names rows: Postgres holds the work and its state, so a lost or repeated job does no harm. */
const PAYLOADS = {
  import: z.object({ importId: z.string() }),
  draft: z.object({ projectId: z.string(), version: z.int(), documentId: z.string().optional() }),
  process: z.object({ jobId: z.string(), priority: z.int() }),
  run: z.object({ runId: z.string() }),
  evaluation: z.object({ configId: z.string(), snapshotId: z.string() }),
};

export type QueueName = keyof typeof PAYLOADS;
export type Payload<Name extends QueueName> = z.infer<(typeof PAYLOADS)[Name]>;

export type Processor<Name extends QueueName> = {
  concurrency: number;
  /** For short jobs: how often one may have been in hand when a worker died, before it is taken for the cause. */
  mostCrashes?: number;
  /** Must be safe to repeat. It is tried again after any error but a `DocTuneError` that a retry cannot mend. */
  process: (payload: Payload<Name>) => Promise<unknown>;
  /** Records that the last attempt failed, so that the work is no longer unfinished. Members may see the message. */
  giveUp: (payload: Payload<Name>, error: DocTuneError) => Promise<unknown>;
  /** The work that Postgres says is waiting or under way. Whatever of it has no job is queued again. */
  unfinished: () => Promise<Payload<Name>[]>;
};

const ATTEMPTS = 3;
const SWEEP_MILLISECONDS = 15_000;

function backend() {
  const { REDIS_URL, DATABASE_URL } = process.env;
  return {
    connection: REDIS_URL ? { url: REDIS_URL } : { connectionString: DATABASE_URL, max: 2 },
    factory: (REDIS_URL ? createRedisBackend : createPostgresBackend) as BackendFactory,
  };
}

// Next.js loads this module once for each of its bundles; they share their connections.
const shared = globalThis as { doctuneQueues?: Map<QueueName, Queue> };
shared.doctuneQueues ??= new Map();
const queues = shared.doctuneQueues;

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

async function mindCrashes(crashes: number, most: number | undefined): Promise<void> {
  if (most === undefined || crashes < 2) return;
  if (crashes > most) throw new DocTuneError("unreadable", "The worker crashed each time that it worked on this.");
  // Spread out, the jobs that only shared the worker with the cause get through.
  await sleep(Math.random() * 5000);
}

function openWorker<Name extends QueueName>(name: Name, processor: Processor<Name>) {
  const { connection, factory } = backend();
  const worker = new Worker(
    name,
    async (job) => {
      const payload = PAYLOADS[name].parse(job.data) as Payload<Name>;
      try {
        await mindCrashes(job.stalledCounter, processor.mostCrashes);
        await processor.process(payload);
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
      lockDuration: 10_000,
      stalledInterval: 2000,
      maxStalledCount: 1000,
    },
    factory,
  );
  worker.on("error", (err) => log.warn({ err, queue: name }, "The worker lost its connection"));
  return worker;
}

/** Works through a queue until the returned function is called. Jobs under way then pass to the next worker. */
export function consume<Name extends QueueName>(name: Name, processor: Processor<Name>): () => Promise<void> {
  let worker = openWorker(name, processor);
  // A worker whose first connection failed never makes another, so it is replaced.
  const replaceIfFailed = () =>
    worker.waitUntilReady().catch(() => {
      worker.close(true).catch(() => {});
      worker = openWorker(name, processor);
    });

  const sweep = () =>
    processor
      .unfinished()
      .then((payloads) => enqueue(name, payloads))
      .catch((err) => log.warn({ err, queue: name }, "Unfinished work could not be queued"));
  let sweeping = sweep();
  const timer = setInterval(() => {
    void replaceIfFailed();
    sweeping = sweep();
  }, SWEEP_MILLISECONDS);

  return async () => {
    clearInterval(timer);
    await sweeping;
    await worker.close(true);
  };
}

export async function closeQueues(): Promise<void> {
  await Promise.all([...queues.values()].map((queue) => queue.close()));
  queues.clear();
}
