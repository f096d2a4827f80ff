import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { mapValues } from "es-toolkit";
import { seededRandom } from "@/lib/random";
import { writeSample } from "@/lib/sample/write-sample";
import { documentsIn, readJson } from "./benchmark";

const MISTYPED = 0.15;

/**
 * Generated text-layer invoices. With clean labels a search on them is over after one
 * iteration, so some texts in the tuning labels lose a letter, and the search tries all that it has.
 */
export async function writeMistypedSample(folder: string, sizes: { eval: number; test: number }): Promise<void> {
  await writeSample(folder, { documents: 2 * sizes.eval, scans: 0 });
  for (const id of (await documentsIn(join(folder, "test"))).slice(sizes.test))
    for (const ending of ["pdf", "json"]) await rm(join(folder, "test", `${id}.${ending}`));
  const random = seededRandom(1);
  for (const id of await documentsIn(join(folder, "eval"))) {
    const path = join(folder, "eval", `${id}.json`);
    const label = mapValues(await readJson(path), (value) =>
      typeof value === "string" && /\p{L}{2}/u.test(value) && random() < MISTYPED ? value.slice(1) : value,
    );
    await writeFile(path, JSON.stringify(label));
  }
}
