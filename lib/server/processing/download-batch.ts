import { Readable } from "node:stream";
import { countBy } from "es-toolkit";
import { z } from "zod";
import { tableColumns } from "@/lib/exchange/columns";
import type { Exported, RowShape } from "@/lib/exchange/to-rows";
import { SHEET_TYPES } from "@/lib/exchange/write-sheet";
import { namesInDoubt, whyNoValues } from "@/lib/review/findings";
import { outcomeOf } from "@/lib/review/outcome";
import { targetsOf } from "@/lib/schema/targets";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { pipelineOf } from "@/lib/server/store/configs";
import { openDoubts, type ReviewedJob, resultOf } from "@/lib/server/store/results";

export const downloadOptions = z.object({
  format: z.enum(["json", "csv", "xlsx"]).default("json"),
  rows: z
    .enum(["document", "line-item"])
    .default("document")
    .describe("What a CSV has a row for. A workbook has both."),
});

const SHEET_NAMES = { document: "Documents", "line-item": "Line items" };

type ListedJob = ReviewedJob & { duplicateOf: { name: string } | null };

/** A few hundred at a time, so that a long batch is never in memory with all of its details. */
async function* pagesOf(batchId: string): AsyncGenerator<ListedJob[]> {
  for (let after = 0; ; ) {
    const jobs = await db().job.findMany({
      where: { batchId, position: { gt: after } },
      orderBy: { position: "asc" },
      take: 200,
      include: { document: { select: { label: true } }, duplicateOf: { select: { name: true } } },
    });
    if (jobs.length === 0) return;
    yield jobs;
    after = jobs[jobs.length - 1].position;
  }
}

async function* asJson(pages: AsyncIterable<ReviewedJob[]>): AsyncGenerator<Uint8Array> {
  let before = "";
  yield Buffer.from("[");
  for await (const jobs of pages) {
    yield Buffer.from(`${before}\n${jobs.map((job) => JSON.stringify(resultOf(job))).join(",\n")}`);
    before = ",";
  }
  yield Buffer.from("\n]\n");
}

function exportedOf(job: ListedJob): Exported {
  const result = resultOf(job);
  const extra = {
    "DocTune status": outcomeOf(result),
    "To review": namesInDoubt(openDoubts(job)).join("; ") || null,
    Error: whyNoValues(result),
    ...Object.fromEntries(Object.entries(result.lookups).map(([name, { id }]) => [`Look-up: ${name}`, id])),
    ...(job.duplicateOf && { "Duplicate of": job.duplicateOf.name }),
  };
  return { name: result.name, values: result.values ?? {}, extra };
}

/** Every document has its entry, so that one that failed or still waits is never silently missing. */
export const downloadBatch = operation({
  input: batchInput.extend(downloadOptions.shape),
  needs: "view",
  audit: { kind: "export", action: "Downloaded a batch" },
  async run({ format, rows: shape, ...where }) {
    const batch = await storedBatch(where);
    const name = `batch-${batch.createdAt.toISOString().slice(0, 19).replace(/\D/g, "-")}.${format}`;
    if (format === "json")
      return {
        name,
        type: "application/json",
        body: Readable.toWeb(Readable.from(asJson(pagesOf(batch.id)))) as ReadableStream,
      };

    const files = await db().job.findMany({
      where: { batchId: batch.id },
      select: { id: true, name: true, hash: true },
    });
    const uses = countBy(files, ({ name }) => `/${name}`);
    const hashes = new Map(files.map(({ id, name, hash }) => [id, uses[`/${name}`] > 1 ? hash : null]));
    const documents: Exported[] = [];
    for await (const jobs of pagesOf(batch.id))
      documents.push(...jobs.map((job) => ({ ...exportedOf(job), hash: hashes.get(job.id) ?? undefined })));
    const { schema } = pipelineOf(batch.config);
    const hasTables = targetsOf(schema).some((target) => tableColumns(schema, target).length > 0);
    const shapes: RowShape[] = format === "csv" ? [shape] : hasTables ? ["document", "line-item"] : ["document"];
    const sheets = shapes.map((shape) => ({ name: SHEET_NAMES[shape], shape }));
    const body = await compute().writeValues({ format, schema, sheets, documents: JSON.stringify(documents) });
    return { name, type: SHEET_TYPES[format], body };
  },
});
