import { z } from "zod";
import { TABLE_MEGABYTES } from "@/lib/exchange/import-limits";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { download } from "@/lib/server/http/download";
import { replaceLookupTable } from "@/lib/server/lookups/save-lookup";
import type { Actor } from "@/lib/server/permissions";
import { deleteBatch } from "@/lib/server/processing/delete-batch";
import { downloadBatch, downloadOptions } from "@/lib/server/processing/download-batch";
import { getBatch, getResult, MOST_SECONDS_WAITED } from "@/lib/server/processing/get-batch";
import { listBatches } from "@/lib/server/processing/get-processing";
import { listResults, resultQuery } from "@/lib/server/processing/list-results";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { pipelineOf } from "@/lib/server/store/configs";
import { requireLiveConfig } from "@/lib/server/store/live-config";
import { batchSummarySchema, documentResultSchema } from "@/lib/server/store/results";
import { sentFile, sentFiles } from "@/lib/server/web/sent-files";
import { parseJsonObject } from "@/lib/values/parse-json";
import { type Call, route } from "./route";
import { STUDY_ROUTES } from "./study-routes";

const waiting = (seconds: number) =>
  z.coerce
    .number()
    .min(0)
    .max(MOST_SECONDS_WAITED)
    .default(seconds)
    .describe("Seconds to wait for the work to finish. If it has not, the answer is 202 and says how it stands.");

const name = z.string().optional().describe("The file's name, when the body is the file itself.");
const paging = {
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
};

const batchSchema = batchSummarySchema.extend({
  results: z.array(documentResultSchema).describe("One page of its documents, in the order in which they were sent."),
});

const submission = {
  name,
  reference: z.string().optional().describe("Your own id for what is sent. It comes back with each result."),
  metadata: z.string().optional().describe("A JSON object of your own. It comes back with each result."),
  questions: z.string().optional().describe("One a line, for a config that answers questions."),
};

const submit = ({ request, actor, projectId, query }: Call<z.infer<z.ZodObject<typeof submission>>>, single: boolean) =>
  submitBatch(actor, {
    reference: query.reference,
    metadata: query.metadata === undefined ? undefined : parseJsonObject(Buffer.from(query.metadata), "The metadata"),
    questions: query.questions,
    projectId,
    single,
    files: sentFiles(request),
    idempotencyKey: request.headers.get("idempotency-key") ?? undefined,
  });

const answer = (body: object, isQueued: boolean) => Response.json(body, { status: isQueued ? 202 : 200 });

async function batchAnswer(actor: Actor, input: Parameters<typeof getBatch>[1]) {
  const { summary, results } = await getBatch(actor, input);
  return answer({ ...summary, results }, summary.queued > 0);
}

export const ROUTES = [
  route({
    name: "processDocument",
    method: "post",
    path: "/documents",
    summary: "Process one document with the live config",
    query: z.object({ ...submission, wait: waiting(60) }),
    result: documentResultSchema,
    async handle(call) {
      const { actor, projectId, query } = call;
      const [result] = (await getBatch(actor, { projectId, ...(await submit(call, true)), wait: query.wait })).results;
      return answer(result, result.status === "queued");
    },
  }),
  route({
    name: "listDocuments",
    method: "get",
    path: "/documents",
    summary: "List results, in the order in which they last changed",
    query: resultQuery,
    result: z.object({ results: z.array(documentResultSchema), next: z.string().nullable() }),
    handle: async ({ actor, projectId, query }) => Response.json(await listResults(actor, { projectId, ...query })),
  }),
  route({
    name: "getDocument",
    method: "get",
    path: "/documents/{id}",
    summary: "Get a document's result, with any corrections",
    query: z.object({ wait: waiting(0) }),
    result: documentResultSchema,
    async handle({ actor, projectId, id, query }) {
      const result = await getResult(actor, { projectId, jobId: id, ...query });
      return answer(result, result.status === "queued");
    },
  }),
  route({
    name: "processBatch",
    method: "post",
    path: "/batches",
    summary: "Process several documents, sent as a form or as a ZIP",
    query: z.object({ ...submission, wait: waiting(0), limit: paging.limit }),
    result: batchSchema,
    handle: async (call) =>
      batchAnswer(call.actor, { projectId: call.projectId, ...(await submit(call, false)), ...call.query }),
  }),
  route({
    name: "listBatches",
    method: "get",
    path: "/batches",
    summary: "List batches, newest first",
    query: z.object({ offset: paging.offset, limit: z.coerce.number().int().min(1).max(200).default(100) }),
    result: z.object({ batches: z.array(batchSummarySchema), total: z.int(), waiting: z.int() }),
    handle: async ({ actor, projectId, query }) => Response.json(await listBatches(actor, { projectId, ...query })),
  }),
  route({
    name: "getBatch",
    method: "get",
    path: "/batches/{id}",
    summary: "Get a batch's progress and a page of its results",
    query: z.object({ wait: waiting(0), ...paging }),
    result: batchSchema,
    handle: ({ actor, projectId, id, query }) => batchAnswer(actor, { projectId, batchId: id, ...query }),
  }),
  route({
    name: "downloadBatch",
    method: "get",
    path: "/batches/{id}/download",
    summary: "Download all of a batch's results as one file",
    query: downloadOptions,
    result: z.array(documentResultSchema).describe("For the format json. The others give a spreadsheet."),
    handle: async ({ actor, projectId, id, query }) =>
      download(await downloadBatch(actor, { projectId, batchId: id, ...query })),
  }),
  route({
    name: "deleteBatch",
    method: "delete",
    path: "/batches/{id}",
    summary: "Delete a batch with its files, results and reviews",
    query: z.object({}),
    result: z.object({ kept: z.int().describe("How many of its documents a person chose to keep for tuning.") }),
    handle: async ({ actor, projectId, id }) => Response.json(await deleteBatch(actor, { projectId, batchId: id })),
  }),
  route({
    name: "replaceLookupTable",
    method: "post",
    path: "/lookups",
    summary: "Replace the table of a look-up with a CSV or XLSX file",
    query: z.object({ lookup: z.string().describe("The name of the look-up."), name }),
    result: z.object({ rows: z.int(), skipped: z.int().describe("Rows with no id or nothing to match.") }),
    async handle({ request, actor, projectId, query }) {
      const { name, bytes } = await sentFile(request, TABLE_MEGABYTES);
      const file = { fileName: name || "table.csv", base64: bytes.toString("base64") };
      return Response.json(await replaceLookupTable(actor, { projectId, name: query.lookup, ...file }));
    },
  }),
  ...STUDY_ROUTES,
  route({
    name: "getConfig",
    method: "get",
    path: "/config",
    summary: "Get the live config's number and the JSON Schema of its values",
    query: z.object({}),
    result: z.object({ number: z.int(), schema: z.record(z.string(), z.unknown()) }),
    async handle({ projectId }) {
      const config = await requireLiveConfig(projectId);
      return Response.json({ number: config.number, schema: toJsonSchema(pipelineOf(config).schema) });
    },
  }),
];
