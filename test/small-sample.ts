import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { pick } from "es-toolkit";
import { generateSample } from "@/lib/sample/generate-sample";
import { SAMPLE_JSON_SCHEMA } from "@/lib/sample/sample-schema";
import type { JsonObject } from "@/lib/values/json";

const FIELDS = ["vendor", "invoice_number", "issue_date", "total"];

type Sizes = { eval: number; test: number; testSeed?: number };

/** Writes a few sample invoices with a few of their fields, which a run gets through in seconds. Returns the labels. */
export async function writeSmallSample(folder: string, sizes: Sizes): Promise<Record<string, JsonObject>> {
  const labels: Record<string, JsonObject> = {};
  for (const [split, seed] of [["eval", 1] as const, ["test", sizes.testSeed ?? 2] as const]) {
    await mkdir(path.join(folder, split), { recursive: true });
    for await (const { name, bytes, label } of generateSample({ documents: sizes[split], seed, scans: 0 })) {
      const stem = `${split}/${split}-${name}`;
      labels[stem] = pick(label, FIELDS);
      await writeFile(path.join(folder, `${stem}.pdf`), bytes);
      await writeFile(path.join(folder, `${stem}.json`), JSON.stringify(labels[stem]));
    }
  }
  const properties = pick(SAMPLE_JSON_SCHEMA.properties as JsonObject, FIELDS);
  await writeFile(path.join(folder, "schema.json"), JSON.stringify({ type: "object", properties }));
  return labels;
}
