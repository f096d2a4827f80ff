import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { hashBytes } from "@/lib/hash";
import { briefSchema } from "@/lib/optimizer/brief";
import { assignFolds } from "@/lib/optimizer/folds";
import { measureOutOfFold } from "@/lib/optimizer/measure";
import { Tuning } from "@/lib/optimizer/tuning";
import { createCompute } from "@/lib/pipeline/compute";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { withReuse } from "@/lib/pipeline/reuse";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { generateSample } from "@/lib/sample/generate-sample";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { surveyCascade } from "./cascade-threshold";
import { search } from "./search";

const text = { type: ["string", "null"] };
const properties = { issue_date: text, payment_run: text, thousands: { type: "number" }, desk: text };
const schema = fromJsonSchema({ type: "object", properties });
let folder: string;
let environment: Environment;
const all = [];

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "rules-"));
  environment = { compute: withReuse(createCompute(folder)) };
  const options = { documents: 20, scans: 0, conventions: true, layouts: ["banded", "letterhead"] };
  for await (const { name, bytes, label, segment } of generateSample(options)) {
    const file = { path: join(folder, name), hash: hashBytes(bytes) };
    await writeFile(file.path, bytes);
    const { issue_date, payment_run, total } = label;
    const truth = {
      issue_date,
      payment_run,
      thousands: Number((total / 1000).toFixed(5)),
      desk: `Desk ${segment.length}X`,
    };
    all.push({ id: name, segment: null, file, truth });
  }
});
afterAll(() => rm(folder, { recursive: true }));

const learned = (fields) => patchConfig(startingConfig(schema), { extract: { method: "learned" }, finish: { fields } });

it("finds rules from a field, a printed value that is no field and the layout, which then read new documents", async () => {
  const documents = assignFolds(all.slice(0, 16), 1);
  const tuning = await Tuning.open({
    brief: briefSchema.parse({}),
    schema,
    documents,
    environment,
    start: startingConfig(schema),
  });
  await search(tuning);
  const fitted = await fitConfig({ config: tuning.best.iteration.config, documents, environment });
  expect(fitted.config.finish.fields.thousands.compute).toContain('printed("number")');
  const { usageFor } = await surveyCascade({ config: fitted.config, documents, environment });
  expect(usageFor("payment_run", "model")).toEqual({ input: 0, output: 0 });
  for (const { file, truth } of all.slice(16)) {
    const { values, details } = await runPipeline({ fitted, file, environment });
    expect(values).toEqual(truth);
    const { page, box, confidence } = details["/issue_date"];
    expect(details["/payment_run"]).toMatchObject({ by: "rule", page, box });
    expect(details["/payment_run"].confidence).toBeLessThanOrEqual(confidence);
  }
}, 120_000);

it("finds a rule again in each fold from the labels at hand, whatever formula the config came with", async () => {
  const codes = all.map((each, at) => ({
    ...each,
    truth: { ...each.truth, payment_run: each.truth.issue_date, desk: at ? "A1" : "B2" },
  }));
  const config = learned({ desk: { found: true, printed: false } });
  const stale = (await fitConfig({ config, documents: all, environment })).config;
  const { results } = await measureOutOfFold({ config: stale, schema, documents: assignFolds(codes, 1), environment });
  expect(new Set(results.map(({ prediction }) => prediction.values.desk))).toEqual(new Set(["A1"]));
}, 60_000);

it("leaves a found formula alone once it has been edited", async () => {
  const found = await fitConfig({
    config: learned({ payment_run: { found: true, printed: false } }),
    documents: all,
    environment,
  });
  const config = patchConfig(found.config, {
    finish: { fields: { payment_run: { compute: "date(issue_date + 1)" } } },
  });
  const fitted = await fitConfig({ config, documents: all, environment });
  expect(fitted.config.finish.fields.payment_run.compute).toBe("date(issue_date + 1)");
}, 60_000);
