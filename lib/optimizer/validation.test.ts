import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { range } from "es-toolkit";
import { afterAll, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { createCompute } from "@/lib/pipeline/compute";
import { withReuse } from "@/lib/pipeline/reuse";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { writeTextPdf } from "@/test/text-pdf";
import { briefSchema } from "./brief";
import { assignFolds } from "./folds";
import { measureOutOfFold } from "./measure";
import { Tuning } from "./tuning";
import { Validation } from "./validation";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-validation-"));
afterAll(() => rmSync(folder, { recursive: true }));
const schema = fromJsonSchema({ type: "object", properties: { code: { type: "string" } } });

/** The two layouts put the code in opposite places, so neither says anything of the other. */
const LAYOUTS = [
  (code: string, other: string) => ["Harbour freight docket", `Berth: ${code}`, `Crane: ${other}`, "Weighed ashore"],
  (code: string, other: string) => ["Orchard picking slip", `Ladder: ${other}`, `Basket: ${code}`, "Apples, pears"],
];
const labelled = await Promise.all(
  range(12).map(async (index) => {
    const [code, other] = [0, 1].map((turn) => `K${1000 + (((2 * index + turn) * 7919) % 9000)}`);
    const file = await writeTextPdf(folder, [LAYOUTS[index % 2](code, other)]);
    return { id: String(index), segment: null, file, truth: { code } };
  }),
);
const learned = patchConfig(startingConfig(schema), { extract: { method: "learned" } });
const byPattern = patchConfig(learned, { extract: { fields: { code: { pattern: "(?:Berth|Basket): (\\S+)" } } } });
const environment = { compute: withReuse(createCompute(folder)) };
const set = { schema, documents: assignFolds(labelled, 1), environment, start: learned };

it("reports known and new layouts apart, and trusts a config less for what it does on new ones", async () => {
  const outOfFold = await measureOutOfFold({ ...set, config: learned });
  const [both, knownOnly] = await Promise.all(
    [true, false].map((byLayout) => new Validation(set).validate(learned, outOfFold, { byLayout })),
  );
  const { layouts } = both.measurement.summary;
  expect(layouts).toMatchObject({ known: { accuracy: 1, cells: 12 }, new: { cells: 12 } });
  expect(layouts.new.accuracy).toBeLessThan(0.6);
  expect(both.calibration.code.lines.learned.shift).toBeLessThan(knownOnly.calibration.code.lines.learned.shift);
});

it("discards an edit that does as well on known layouts and worse on new ones", async () => {
  const tuning = await Tuning.open({ ...set, brief: briefSchema.parse({}), start: byPattern });
  const { iteration } = await tuning.attempt({ key: "k", title: "", hypothesis: "", config: learned, evidence: -2 });
  expect(iteration).toMatchObject({ kept: false, verdict: expect.stringMatching(/^Worse on new layouts/) });
});

it("keeps an edit that only automates more if the brief aims at that", async () => {
  const start = patchConfig(byPattern, { finish: { fields: { code: { matches: "never" } } } });
  const verdicts = [];
  for (const aim of ["accuracy", "automation"]) {
    const tuning = await Tuning.open({ ...set, brief: briefSchema.parse({ aim }), start, review: { maxError: 0.1 } });
    const { iteration } = await tuning.attempt({ key: "k", title: "", hypothesis: "", config: byPattern });
    verdicts.push([iteration.kept, tuning.stopReason()]);
  }
  expect(verdicts).toEqual([
    [false, "Reached the target accuracy."],
    [true, "Reached the target share of values automated."],
  ]);
});
