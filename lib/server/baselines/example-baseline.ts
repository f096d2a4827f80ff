import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { printConfig } from "@/lib/config/yaml";
import { SAMPLE_BASELINE } from "@/lib/sample/sample-baseline";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";

/** Pins the sample's example as its project's first config. The first run measures it. */
export async function addExampleBaseline(projectId: string, schema: Schema): Promise<void> {
  const { name, reason, patch } = SAMPLE_BASELINE;
  const yaml = printConfig(patchConfig(startingConfig(schema), patch));
  await db().config.create({ data: { projectId, number: 1, name, reason, yaml, author: "person", pinned: true } });
}
