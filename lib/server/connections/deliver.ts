import { db } from "@/lib/server/db";
import { forPeople } from "@/lib/server/faults";
import type { Processor } from "@/lib/server/queues";
import { resultOf } from "@/lib/server/store/results";
import { destinationOf, openConnection } from "./kinds";

const [MINUTE, HOUR] = [60, 3600];

/** The wait after each failed attempt: about three days in all, as the Standard Webhooks specification suggests. */
const RETRY_SECONDS = [5, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

/** An attempt that has not ended by then died with its worker. */
const ATTEMPT_SECONDS = 45;

const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000);

async function deliver(id: string): Promise<void> {
  const [delivery] = await db().delivery.updateManyAndReturn({
    where: { id, dueAt: { lte: new Date() } },
    data: { attempts: { increment: 1 }, dueAt: inSeconds(ATTEMPT_SECONDS) },
    include: { connection: true, job: true },
  });
  if (!delivery) return;
  const { connection, job, outcome, createdAt, attempts } = delivery;
  const event = { id, type: `document.${outcome}`, timestamp: createdAt.toISOString(), data: resultOf(job) };
  const wait = RETRY_SECONDS.at(attempts - 1);
  const data = await openConnection(connection)
    .then((opened) => destinationOf(opened).send(opened, event))
    .then(
      () => ({ dueAt: null, deliveredAt: new Date(), problem: null }),
      (error) => ({ dueAt: wait ? inSeconds(wait) : null, problem: forPeople(error).message }),
    );
  await db().delivery.updateMany({ where: { id }, data });
}

export const deliveryProcessor: Processor<"delivery"> = {
  concurrency: 16,
  sweepMilliseconds: 1000,
  process: ({ deliveryId }) => deliver(deliveryId),
  // The event stays due, so a later sweep takes it up again.
  giveUp: async () => {},
  async unfinished() {
    const where = { dueAt: { lte: new Date() } };
    const due = await db().delivery.findMany({ where, orderBy: { dueAt: "asc" }, take: 500, select: { id: true } });
    return due.map(({ id }) => ({ deliveryId: id }));
  },
};
