import { remeasureLiveConfigs } from "@/lib/server/approvals/remeasure-live-configs";
import { deliveryProcessor } from "@/lib/server/connections/deliver";
import { sourceProcessor } from "@/lib/server/connections/poll-source";
import { deleteOrphanedCopies } from "@/lib/server/documents/lent-copies";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { importProcessor } from "@/lib/server/imports/execute-import";
import { challengeProcessor } from "@/lib/server/improving/execute-challenge";
import { draftProcessor } from "@/lib/server/labels/execute-drafting";
import { removeLeftovers } from "@/lib/server/leftovers";
import { jobProcessor } from "@/lib/server/processing/execute-job";
import { consume, keepSweeping, type Processor, type QueueName } from "@/lib/server/queues";
import { deleteExpired } from "@/lib/server/retention/delete-expired";
import { runProcessor } from "@/lib/server/runs/execute-run";
import { fileSweeper } from "@/lib/server/store/unused-files";

export const PROCESSORS: { [Name in QueueName]: Processor<Name> } = {
  run: runProcessor,
  evaluation: evaluationProcessor,
  import: importProcessor,
  process: jobProcessor,
  draft: draftProcessor,
  source: sourceProcessor,
  delivery: deliveryProcessor,
  challenge: challengeProcessor,
};

export const QUEUE_NAMES = Object.keys(PROCESSORS) as QueueName[];

/** Works through the queues in this process, until the returned function is called. */
export function startWorkers(names = QUEUE_NAMES): () => Promise<void> {
  const stops = names.map(<Name extends QueueName>(name: Name) => consume(name, PROCESSORS[name]));
  stops.push(keepSweeping("deleted files", fileSweeper()), keepSweeping("leftovers", removeLeftovers));
  if (names.includes("process")) stops.push(keepSweeping("expired documents", deleteExpired));
  if (names.includes("evaluation")) stops.push(keepSweeping("live configs", remeasureLiveConfigs));
  if (names.includes("challenge")) stops.push(keepSweeping("lent copies", deleteOrphanedCopies, 5 * 60_000));
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
