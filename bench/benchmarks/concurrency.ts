import { omit, range } from "es-toolkit";
import { type Benchmark, percent } from "@/bench/benchmark";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { createCompute } from "@/lib/pipeline/compute";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { withDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { ADMINS_ACCESS } from "@/lib/server/model-endpoints/project-access";
import { saveEndpoint } from "@/lib/server/model-endpoints/save-endpoint";
import { systemActor } from "@/lib/server/permissions";
import { startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";

const LATENCY = 2000;
const ROUNDS = 5;

/** The share of an endpoint's permitted calls that are in flight, from the first request to the last answer. */
async function busyShare(concurrency: number, scratch: string): Promise<number> {
  const arrivals: number[] = [];
  const server = await startModelServer(() => {
    arrivals.push(performance.now());
    return { json: { total: "1" }, delay: LATENCY };
  });
  const name = `slow-${concurrency}`;
  const settings = omit(server.endpoint({ name, concurrency, models: [{ name, inputPrice: 1, outputPrice: 5 }] }), [
    "key",
  ]);
  await saveEndpoint(systemActor, { settings });
  const { id: projectId } = await db().project.create({
    data: { name, schema: {}, modelAccess: { create: ADMINS_ACCESS } },
  });
  const { models } = await environmentFor({ projectId, account: name, purpose: "tuning", limit: 10 });

  const start = startingConfig(fromJsonSchema({ type: "object", properties: { total: { type: "string" } } }));
  const fitted = { config: patchConfig(start, { extract: { method: "model", model: { name } } }), files: new Map() };
  const files = await Promise.all(
    range(concurrency * ROUNDS).map((total) => writeTextPdf(scratch, [[`Total ${total}`]])),
  );
  const environment = { compute: createCompute(scratch), models };
  await Promise.all(files.map((file) => runPipeline({ fitted, file, environment })));
  server.close();
  return (ROUNDS * LATENCY) / (arrivals[arrivals.length - 1] + LATENCY - arrivals[0]);
}

/** The pipeline against a scripted endpoint that takes two seconds a call, with limits and spend held in Postgres. */
export const run: Benchmark = async function* ({ scratch }) {
  process.env.DOCTUNE_HOME = scratch;
  yield* await withDatabase(async () => {
    const rows = [];
    for (const concurrency of [4, 32])
      rows.push({ Permitted: concurrency, "In use, %": percent(await busyShare(concurrency, scratch)) });
    return rows;
  });
};
