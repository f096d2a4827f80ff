import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { storableText } from "@/lib/labels/label";
import { db, withLock } from "@/lib/server/db";
import { forPeople, isOutage } from "@/lib/server/faults";
import type { Connection } from "@/lib/server/generated/client";
import { log } from "@/lib/server/log";
import { queueJobs } from "@/lib/server/processing/execute-job";
import { type ReceivedFile, receiveFiles } from "@/lib/server/processing/receive-files";
import { addJobs, LONGEST_REFERENCE, newBatch } from "@/lib/server/processing/submit-batch";
import type { Processor } from "@/lib/server/queues";
import { removeUnusedFiles } from "@/lib/server/store/unused-files";
import { openConnection, sourceOf } from "./kinds";
import type { Offer } from "./transport";

/** Makes a batch of one file or message, in the transaction that notes it as taken. */
async function take(connection: Connection, offer: Offer, behind: number): Promise<void> {
  const { id: connectionId, projectId, name: sender } = connection;
  const batch = await newBatch(projectId, sender);
  const { reference, metadata, ...file } = await offer.fetch();

  async function record(received: ReceivedFile[]): Promise<void> {
    // The second key knows a file that was only touched, and a message whose mailbox was numbered anew.
    const keys = [hashValue(offer.version), hashValue([reference, received])];
    const jobs = await withLock(`source ${connectionId}`, async (transaction) => {
      const data = keys.map((key) => ({ connectionId, key }));
      const { count } = await transaction.arrival.createMany({ data, skipDuplicates: true });
      if (count < keys.length) return undefined;
      const { id: batchId } = await transaction.batch.create({ data: batch });
      const tags = { reference: storableText(reference).slice(0, LONGEST_REFERENCE) || undefined, metadata };
      return addJobs(transaction, { projectId, batchId }, received, { ...tags, behind });
    });
    await (jobs ? queueJobs(jobs) : removeUnusedFiles(received.flatMap(({ hash }) => hash ?? [])));
  }

  async function* files() {
    yield file;
  }
  await receiveFiles(files(), record).catch((error) => {
    // Such as an empty ZIP. It shows as a failed document, and is not fetched at every look.
    if (!(error instanceof DocTuneError) || !["invalid", "too-large"].includes(error.code)) throw error;
    return record([{ name: storableText(file.name), failure: error.message }]);
  });
}

/** Takes whatever is new. One file that cannot be fetched holds up no other: the first such fault is thrown at the end. */
async function takeAll(connection: Connection): Promise<void> {
  // With no live config, nothing is fetched, and the documents wait where they are.
  await newBatch(connection.projectId, connection.name);
  const opened = await openConnection(connection);
  const faults: unknown[] = [];
  // Each file is a batch, and a batch's first document goes first. A backlog must line up as one long batch would.
  let behind = await db().job.count({ where: { projectId: connection.projectId, status: "queued" } });
  for await (const offers of sourceOf(opened).list(opened)) {
    const keys = offers.map(({ version }) => hashValue(version));
    const taken = await db().arrival.findMany({ where: { connectionId: connection.id, key: { in: keys } } });
    const takenKeys = new Set(taken.map(({ key }) => key));
    for (const offer of offers.filter((_, index) => !takenKeys.has(keys[index]))) {
      if ((await db().connection.count({ where: { id: connection.id } })) === 0) return;
      await take(connection, offer, behind++).catch((error) => faults.push(error));
    }
  }
  if (faults.length > 0) throw faults[0];
}

const noteLook = (id: string, problem: string | null) =>
  db().connection.updateMany({ where: { id }, data: { checkedAt: new Date(), problem } });

async function pollSource(id: string): Promise<void> {
  const connection = await db().connection.findUnique({ where: { id } });
  if (!connection) return;
  try {
    await takeAll(connection);
    await noteLook(id, null);
  } catch (err) {
    if (!(err instanceof DocTuneError) && !isOutage(err)) log.warn({ err, connection: id }, "A source failed");
    await noteLook(id, forPeople(err).message);
  }
}

/** A source is never finished, so every sweep looks at it again. */
export const sourceProcessor: Processor<"source"> = {
  concurrency: 4,
  process: ({ connectionId }) => pollSource(connectionId),
  giveUp: ({ connectionId }, { message }) => noteLook(connectionId, message),
  unfinished: () => db().$queryRaw`SELECT id AS "connectionId" FROM "Connection" WHERE NOT "isDestination"`,
};
