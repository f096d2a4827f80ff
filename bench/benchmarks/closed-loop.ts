import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { omit, range, sumBy } from "es-toolkit";
import { type Benchmark, percent } from "@/bench/benchmark";
import { joinDatabase, until } from "@/bench/session";
import { formatInterval } from "@/lib/format";
import { changesTo } from "@/lib/labels/changes";
import { labelFromValues } from "@/lib/labels/from-values";
import { entriesAt } from "@/lib/labels/places";
import { seededRandom } from "@/lib/random";
import { generateSample, type SampleDocument, type SampleOptions } from "@/lib/sample/generate-sample";
import { SAMPLE_JSON_SCHEMA } from "@/lib/sample/sample-schema";
import { misreadUnder } from "@/lib/scoring/is-misread";
import { scoreDocument } from "@/lib/scoring/score-document";
import { db } from "@/lib/server/db";
import { importFolder } from "@/lib/server/imports/import-folder";
import { type Audit, errorRateOf } from "@/lib/server/improving/error-rate";
import { challengeProcessor } from "@/lib/server/improving/execute-challenge";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import type { JsonObject } from "@/lib/values/json";
import { startWorkers } from "@/worker/processors";

const FIRST_LAYOUTS: SampleOptions["layouts"] = ["banded", "letterhead", "studio"];
const LATER_LAYOUTS: SampleOptions["layouts"] = ["banded", "german", "typewritten", "sidebar"];
const [BATCH, BATCHES_A_PHASE, AUDIT_SHARE, REDRAWS] = [50, 4, 0.1, 200];

const headerOf = (values: JsonObject) => omit(values, ["line_items"]);

async function writeLabelled(folder: string): Promise<void> {
  for await (const { name, bytes, label, split } of generateSample({
    documents: 48,
    scans: 0,
    layouts: FIRST_LAYOUTS,
  })) {
    await mkdir(join(folder, split), { recursive: true });
    await writeFile(join(folder, split, `${name}.pdf`), bytes);
    await writeFile(join(folder, split, `${name}.json`), JSON.stringify(headerOf(label)));
  }
  const properties = headerOf(SAMPLE_JSON_SCHEMA.properties as JsonObject);
  await writeFile(join(folder, "schema.json"), JSON.stringify({ type: "object", properties }));
}

/** The scripted reviewer confirms from the labels the values that it is asked for, and looks at no others. */
async function review(actor: Actor, ids: { projectId: string; jobId: string }, truth: JsonObject): Promise<void> {
  const { documentId, schema, places } = await operations.openReview(actor, ids);
  const document = { projectId: ids.projectId, documentId };
  const { label } = await operations.getReview(actor, document);
  const right = labelFromValues(schema, truth, { state: "confirmed", origin: "person" }).label;
  const entries = Object.fromEntries(places.flatMap((place) => entriesAt(right, place)));
  await operations.saveLabel(actor, { ...document, changes: changesTo(label, entries) });
}

/** Sends a batch and has it reviewed. Returns how each document that needed no review truly was. */
async function stream(actor: Actor, projectId: string, options: SampleOptions): Promise<Audit[]> {
  const sent: SampleDocument[] = [];
  async function* files() {
    for await (const document of generateSample({ ...options, documents: BATCH, scans: 0 })) {
      sent.push(document);
      yield { name: `${document.name}.pdf`, content: Readable.from([document.bytes]) };
    }
  }
  const batch = { projectId, ...(await submitBatch(actor, { projectId, files: files() })) };
  const { results, schema } = await operations.getBatch(actor, { ...batch, wait: 300 });
  const automated: Audit[] = [];
  for (const [at, { id: jobId, values, doubts, review: state }] of results.entries()) {
    const truth = headerOf(sent[at].label);
    if (state === "waiting") await review(actor, { projectId, jobId }, truth);
    if (doubts.some(({ pointer }) => pointer !== "")) continue;
    const { cells } = scoreDocument({ schema, truth, values });
    automated.push({ chance: 1, checked: cells.length, wrong: cells.filter(misreadUnder(schema)).length });
  }
  return automated;
}

/** The sampled error rate beside the true one, and how often the interval covers that when the sample is drawn again. */
async function errorRates(actor: Actor, projectId: string, automated: Audit[]) {
  const sampled = (await operations.getImprovement(actor, { projectId }))?.audit.errors?.values;
  const truly = sumBy(automated, ({ wrong }) => wrong) / sumBy(automated, ({ checked }) => checked);
  const random = seededRandom(1);
  const covering = range(REDRAWS).filter(() => {
    const [low, high] = errorRateOf(automated.filter(() => random() < AUDIT_SHARE)).interval;
    return low <= truly + 1e-9 && truly <= high;
  });
  const interval = sampled ? `${sampled.wrong} of ${sampled.checked}, ${formatInterval(sampled.interval)}` : "none";
  return `truly wrong ${(100 * truly).toFixed(2)}%; sampled ${interval}; covered in ${covering.length} of ${REDRAWS} redraws`;
}

/** Streams invoices whose layouts change midway through a project that audits, and runs again by itself. */
export const run: Benchmark = async function* ({ scratch }) {
  await writeLabelled(join(scratch, "labelled"));
  const close = await joinDatabase(join(scratch, "home"));
  const stopWorkers = startWorkers(["process", "run", "evaluation", "draft"]);
  try {
    const user = await db().user.create({ data: { id: "admin", name: "Admin", email: "admin@example.com" } });
    const admin = { userId: user.id, isAdmin: true };
    const { id: projectId } = await operations.createProject(systemActor, { name: "Invoices" });
    const where = { projectId };
    const runsEnded = () => until(async () => (await db().run.count({ where: { endedAt: null } })) === 0);
    async function approve(configId: string) {
      const { seen } = await operations.getApprovalChecks(admin, { projectId, configId });
      await operations.approveConfig(admin, { projectId, configId, seen, note: "For a benchmark" });
      await until(async () => (await db().document.count({ where: { split: "eval", layout: null } })) === 0);
    }
    await importFolder(join(scratch, "labelled"), where);
    await operations.startRun(admin, where);
    await runsEnded();
    await approve((await operations.listRuns(admin, where))[0].best?.configId ?? "");
    await operations.setImprovement(admin, { projectId, auditShare: AUDIT_SHARE, runsAfter: 20 });

    let [seed, automated] = [100, [] as Audit[]];
    async function phase(Phase: string, layouts: SampleOptions["layouts"], batches = BATCHES_A_PHASE) {
      const own: Audit[] = [];
      for (const _ of range(batches)) own.push(...(await stream(admin, projectId, { layouts, seed: seed++ })));
      automated.push(...own);
      // What a worker does every few seconds: the second call compares what the first has started.
      await challengeProcessor.process(where);
      await runsEnded();
      await challengeProcessor.process(where);
      const { challenge } = (await operations.getImprovement(admin, where)) ?? {};
      const sides = challenge?.offer && [challenge.offer.live, challenge.offer.challenger];
      const Challenger = sides
        ? `${challenge.reason}, learned from ${challenge.learnedFrom}: ${sides.map((side) => `${side.untouched}/${side.documents} automated, ${side.errors} wrong`).join(" to ")}`
        : (challenge?.failure ?? "");
      const Documents = batches * BATCH;
      const row = { Phase, Documents, Automated: percent(own.length / Documents), Challenger };
      return {
        row: { ...row, "Errors so far": await errorRates(admin, projectId, automated) },
        offer: challenge?.offer,
      };
    }

    yield (await phase("The layouts that it learned", FIRST_LAYOUTS)).row;
    const { row, offer } = await phase("Three layouts in four are new", LATER_LAYOUTS, 1);
    yield row;
    if (!offer) throw new Error("No challenger appeared.");
    yield (await phase("The challenger is not approved yet", LATER_LAYOUTS, 1)).row;
    await approve(offer.challenger.configId);
    automated = [];
    yield (await phase("The challenger is live", LATER_LAYOUTS)).row;
  } finally {
    await stopWorkers();
    await close();
  }
};
