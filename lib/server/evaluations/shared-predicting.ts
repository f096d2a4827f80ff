// Workers split an evaluation a part at a time. One sees it through, and any other that is free joins in.
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import type { Prediction } from "@/lib/pipeline/prediction";
import { type UnlessTaken, withLocks } from "@/lib/server/database/unless-taken";
import { db } from "@/lib/server/db";
import { enqueue } from "@/lib/server/queues";
import { writeIfIntact } from "@/lib/server/store/intact";
import type { Predicting } from "./measure-config";

const MOST_HELPERS = 16;
const POLL_MILLISECONDS = 20;

type Ids = { configId: string; snapshotId: string };

const isWanted = async (ids: Ids) => (await db().evaluationRequest.count({ where: { ...ids, failure: null } })) > 0;

async function predictedAmong(ids: Ids, documentIds?: string[]): Promise<Set<string>> {
  const where = { ...ids, documentId: documentIds && { in: documentIds } };
  const rows = await db().pendingPrediction.findMany({ where, select: { documentId: true } });
  return new Set(rows.map(({ documentId }) => documentId));
}

/** Predicts and stores each part that is neither done nor in other hands. Returns whether all are done. */
async function predictOpenParts(
  ids: Ids,
  { measure, dataset, parts, predict }: Predicting,
  unlessTaken: UnlessTaken,
): Promise<boolean> {
  const idOf = ({ id }: { id: string }) => dataset.documentIds.get(id) ?? "";
  async function openParts() {
    const done = await predictedAmong(ids);
    return parts.filter((part) => part.some((document) => !done.has(idOf(document))));
  }
  for (const part of await openParts()) {
    await unlessTaken(`${measure} ${ids.configId} ${ids.snapshotId} ${idOf(part[0])}`, async () => {
      const done = await predictedAmong(ids, part.map(idOf));
      const documents = part.filter((document) => !done.has(idOf(document)));
      // Its rows go with the request, so a part that has none may be one whose evaluation is over.
      if (documents.length === 0 || !(await isWanted(ids))) return;
      const data = (await predict(documents)).map((prediction, index) => ({
        ...ids,
        documentId: idOf(documents[index]),
        prediction: JSON.stringify(prediction),
      }));
      await writeIfIntact(dataset, (transaction) =>
        transaction.pendingPrediction.createMany({ data, skipDuplicates: true }),
      );
    });
  }
  return (await openParts()).length === 0;
}

export const helpToPredict = (ids: Ids, work: Predicting): Promise<void> =>
  withLocks(async (unlessTaken) => {
    await predictOpenParts(ids, work, unlessTaken);
  });

/** Calls for help, and does whatever no helper does. A part whose helper fails or dies falls back to this worker. */
export async function predictTogether(ids: Ids, work: Predicting): Promise<Prediction[]> {
  const { measure, dataset, parts } = work;
  const helpers = range(Math.min(parts.length - 1, MOST_HELPERS));
  await enqueue(
    "evaluation",
    helpers.map((number) => ({ ...ids, helper: { measure, number } })),
  );
  await withLocks(async (unlessTaken) => {
    while (!(await predictOpenParts(ids, work, unlessTaken))) {
      if (!(await isWanted(ids))) throw new DocTuneError("not-found", "This evaluation is no longer wanted.");
      await sleep(POLL_MILLISECONDS);
    }
  });
  const rows = await writeIfIntact(dataset, (transaction) => transaction.pendingPrediction.findMany({ where: ids }));
  const stored = new Map(rows.map(({ documentId, prediction }) => [documentId, prediction]));
  return parts.flat().map(({ id }) => JSON.parse(stored.get(dataset.documentIds.get(id) ?? "") ?? ""));
}
