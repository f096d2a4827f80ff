import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SCHEMA_WITH_CONVENTIONS } from "./conventions";
import { generateSample, type SampleOptions } from "./generate-sample";
import { SAMPLE_JSON_SCHEMA } from "./sample-schema";

/** Writes a folder that `doctune optimize` and the import page take: `schema.json`, `eval/` and `test/`. */
export async function writeSample(folder: string, options?: SampleOptions): Promise<void> {
  for (const split of ["eval", "test"]) await mkdir(join(folder, split), { recursive: true });
  await writeFile(
    join(folder, "schema.json"),
    JSON.stringify(options?.conventions ? SCHEMA_WITH_CONVENTIONS : SAMPLE_JSON_SCHEMA, null, 2),
  );
  for await (const { name, bytes, label, split } of generateSample(options)) {
    await writeFile(join(folder, split, `${name}.pdf`), bytes);
    await writeFile(join(folder, split, `${name}.json`), JSON.stringify(label, null, 2));
  }
}
