import { setTimeout as sleep } from "node:timers/promises";
import { memoize } from "es-toolkit";
import pLimit from "p-limit";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { log } from "@/lib/server/log";

const LEASE = 60_000;
const POLL = 50;

/** Attempts of one process take turns, so that they never fill the connection pool waiting for a lock. */
const turns = memoize((_kind: string) => pLimit(1));

export const leaseFrom = (now: Date): Date => new Date(now.getTime() + LEASE);

/**
 * Runs `attempt` under a lock that all workers share, again and again until it gives something.
 * It is handed the database's time, since the workers' clocks may differ.
 */
export async function takeWhenFree<Taken>(
  lock: { kind: string; name: string; signal?: AbortSignal },
  attempt: (tx: Prisma.TransactionClient, now: Date) => Promise<Taken | undefined>,
): Promise<Taken> {
  const locked = async (tx: Prisma.TransactionClient) => {
    const [{ now }] = await tx.$queryRaw<{ now: number }[]>`
      SELECT extract(epoch FROM clock_timestamp())::float8 * 1000 AS now
      FROM pg_advisory_xact_lock(hashtext(${lock.kind}), hashtext(${lock.name}))`;
    return attempt(tx, new Date(now));
  };
  for (let tries = 1; ; tries++) {
    const taken = await turns(lock.kind)(() => db().$transaction(locked, { maxWait: LEASE, timeout: LEASE }));
    if (taken !== undefined) return taken;
    await sleep(Math.min(tries, 10) * POLL, undefined, { signal: lock.signal });
  }
}

/** Keeps moving a lease's end ahead, until the function returned is called. */
export function keepRenewing(since: Date, renew: (heldUntil: Date) => Promise<unknown>): () => void {
  const start = performance.now();
  const timer = setInterval(() => {
    const now = new Date(since.getTime() + performance.now() - start);
    renew(leaseFrom(now)).catch((err) => log.warn({ err }, "A lease on a model call could not be renewed"));
  }, LEASE / 4).unref();
  return () => clearInterval(timer);
}
