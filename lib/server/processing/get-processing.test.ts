import { expect, test } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { printConfig } from "@/lib/config/yaml";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { db } from "@/lib/server/db";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { useDatabase } from "@/test/database";

useDatabase();

async function limitOfferedWith(patch: ConfigPatch): Promise<number | null> {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Orders" });
  const start = startingConfig(fromJsonSchema({ type: "object", properties: { total: { type: "string" } } }));
  const yaml = printConfig(patchConfig(start, patch));
  const config = await db().config.create({ data: { projectId, number: 1, author: "person", reason: "", yaml } });
  await db().approval.create({ data: { projectId, number: 1, configId: config.id, checks: [], note: "" } });
  return (await operations.getAutomation(systemActor, { projectId })).spendLimit;
}

test("a batch's spending limit can be set whenever the live config costs money", async () => {
  expect(await limitOfferedWith({})).toBeNull();
  expect(await limitOfferedWith({ extract: { method: "model", model: { name: "any" } } })).toBeGreaterThan(0);
  expect(await limitOfferedWith({ outside: { pipeline: "ours" } })).toBeGreaterThan(0);
});
