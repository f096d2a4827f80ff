import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { range } from "es-toolkit";
import { afterAll, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { briefSchema } from "@/lib/optimizer/brief";
import { assignFolds } from "@/lib/optimizer/folds";
import { Tuning } from "@/lib/optimizer/tuning";
import { createCompute } from "@/lib/pipeline/compute";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { writeTextPdf } from "@/test/text-pdf";
import { advise } from "./advise";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-advice-"));
afterAll(() => rmSync(folder, { recursive: true }));

it("points at the one label that was taken from the wrong place, and not at a model", async () => {
  const labelled = await Promise.all(
    range(25).map(async (index) => {
      const [issued, due] = ["03", "04"].map((month) => `2026-${month}-${String(index + 1).padStart(2, "0")}`);
      const file = await writeTextPdf(folder, [["Alder Bakery", `Invoice date: ${issued}`, `Due date: ${due}`]]);
      return { id: String(index), segment: null, file, truth: { due_date: index === 7 ? issued : due } };
    }),
  );
  const schema = fromJsonSchema({ type: "object", properties: { due_date: { type: "string", format: "date" } } });
  const tuning = await Tuning.open({
    schema,
    documents: assignFolds(labelled, 1),
    environment: { compute: createCompute(folder) },
    start: patchConfig(startingConfig(schema), { extract: { method: "learned" } }),
    brief: briefSchema.parse({}),
  });
  expect(await advise(tuning)).toMatchObject([
    {
      kind: "check",
      help: "Check these labels of due_date. One has “2026-03-08” where “2026-04-08” was read with confidence.",
      documents: [labelled[7].file.hash],
    },
  ]);
});
