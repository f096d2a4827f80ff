import { readFile } from "node:fs/promises";
import { changesTo } from "@/lib/labels/changes";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { homePath } from "@/lib/server/home";
import { jobProcessor } from "@/lib/server/processing/execute-job";
import { getResult } from "@/lib/server/processing/get-batch";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { ordersProject } from "./orders-project";
import { writeTextPdf } from "./text-pdf";
import { orderLines, writeSecretOrders } from "./traces";

export async function workOff(processor): Promise<void> {
  await Promise.all((await processor.unfinished()).map(processor.process));
}

const BY_PATTERNS = { fields: { vendor: { pattern: "(\\w+ Holdings)" }, code: { pattern: "(K\\d{5})" } } };

/** A project of orders whose live config doubts nothing. It needs no worker. */
export async function liveOrders(extract: object = BY_PATTERNS) {
  await writeSecretOrders(homePath("orders"));
  const orders = await ordersProject(homePath("orders"));
  const { as, admin, projectId } = orders;
  const configId = await orders.writeConfig(extract);
  await workOff(evaluationProcessor);
  await orders.approve(configId);
  await as("setProcessing", { percent: 0 });
  const places = Object.fromEntries((await as("listLookups")).fields.map(({ name, place }) => [name, place]));
  let sent = 200;

  return {
    ...orders,
    places,
    result: (jobId: string) => getResult(admin, { projectId, jobId }),
    /** Gives the results of a batch. Each document is a vendor's new order, or these lines. */
    async process(...documents: (string | string[])[]) {
      async function* files() {
        for (const [index, each] of documents.entries()) {
          const { path } = await writeTextPdf(homePath(), [Array.isArray(each) ? each : orderLines(each, sent++)]);
          yield { name: `${index}.pdf`, content: ReadableStream.from([await readFile(path)]) };
        }
      }
      const batch = await submitBatch(admin, { projectId, files: files() });
      await workOff(jobProcessor);
      return (await as("getBatch", batch)).results;
    },
    /** Confirms these values in a document's review. */
    async correct(jobId: string, values: Record<string, string>) {
      const { documentId } = await as("openReview", { jobId });
      const { label } = await as("getReview", { documentId });
      const entries = Object.entries(values).map(([name, value]) => [
        places[name],
        { state: "confirmed", origin: "person", value },
      ]);
      await as("saveLabel", { documentId, changes: changesTo(label, Object.fromEntries(entries)) });
    },
  };
}
export type LiveOrders = Awaited<ReturnType<typeof liveOrders>>;
