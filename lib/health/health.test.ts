import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { labelFromValues } from "@/lib/labels/from-values";
import { createCompute } from "@/lib/pipeline/compute";
import { overriding, withReuse } from "@/lib/pipeline/reuse";
import { inferSchema } from "@/lib/schema/infer-schema";
import { writeTextPdf } from "@/test/text-pdf";
import { checkHealth } from "./check-health";

const folder = await mkdtemp(path.join(tmpdir(), "doctune-health-"));
const environment = { compute: createCompute(path.join(folder, "cache")) };
afterAll(() => rm(folder, { recursive: true }));

const NAMES = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kelp Larch Maple Nettle".split(" ");

/** `changes` are laid over the right labels, and `about` over the documents, by index. */
async function check(changes = {}, about = {}, options = {}) {
  const labels = NAMES.map((name, n) => ({ buyer: `${name} Works`, total: `${210 + 7 * n}.50`, ...changes[n] }));
  const schema = inferSchema(labels);
  const documents = await Promise.all(
    NAMES.map(async (name, n) => ({
      id: name,
      name,
      file: await writeTextPdf(folder, [
        ["Order", `Buyer\t${name} Works (${300 + n})`, `Freight\t${11 + n}.25`, `Total\t${210 + 7 * n}.50`],
      ]),
      label: labelFromValues(schema, labels[n], { state: "confirmed", origin: "import" }).label,
      split: "eval",
      layout: 1,
      text: name,
      ...about[n],
    })),
  );
  const health = await checkHealth({ schema, documents, environment, ...options });
  return { ...health, firsts: health.findings.map(({ kind, spots: [first] }) => [kind, first.name, first.suggestion]) };
}

it("finds nothing in sound labels, but says that there are few", async () => {
  expect(await check()).toMatchObject({ findings: [], sizeWarning: expect.stringContaining("14 labelled documents") });
});

it("finds a stray convention, a slip of the keys and the wrong figure", async () => {
  const { firsts } = await check({
    1: { buyer: "Birch Works (301)" },
    2: { buyer: "Cedra Works" },
    3: { total: "14.25" },
  });
  expect(firsts).toEqual([
    ["convention", "Birch", "Birch Works"],
    ["not-on-page", "Cedar", "Cedar Works"],
    ["disagreement", "Damson", "231.50"],
  ]);
});

it("never offers the learner's answer for a test document, and finds faults of the split", async () => {
  const heldOut = { split: "test", layout: 2 };
  const { firsts } = await check({ 3: { total: "14.25" } }, { 3: heldOut, 4: heldOut, 5: { text: "Alder" } });
  expect(firsts).toEqual([
    ["disagreement", "Damson", undefined],
    ["duplicate", "Alder", undefined],
    ["layout", "Damson", undefined],
  ]);
});

it("learns nothing for a quick check, and after an edit learns only the edited field", async () => {
  const learned = [];
  const learnTarget = (job) => learned.push(job.target.path) && environment.compute.learnTarget(job);
  const remembering = { environment: { compute: withReuse(overriding(environment.compute, { learnTarget })) } };
  const mistyped = { 2: { buyer: "Cedra Works" } };
  const { firsts } = await check(mistyped, {}, { ...remembering, quick: true });
  expect([firsts, learned]).toEqual([[["not-on-page", "Cedar", "Cedar Works"]], []]);

  await check(mistyped, {}, remembering);
  learned.length = 0;
  expect((await check({}, {}, remembering)).findings).toEqual([]);
  expect(new Set(learned)).toEqual(new Set(["buyer"]));
});
