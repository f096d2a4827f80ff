import { expect, test } from "vitest";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { useDatabase } from "@/test/database";

useDatabase();

test("of two edits of one skill, one is saved and the other is refused, as is a removal that has not seen it", async () => {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Skills" });
  const first = async () => (await operations.listSkills(systemActor, { projectId }))[0];
  const { name, text: before } = await first();
  const edits = ["Stamps fade.", "Ink runs."].map((line) => `${before}\n${line}`);
  const outcomes = await Promise.allSettled(
    edits.map((text) => operations.saveSkill(systemActor, { projectId, text, replaces: name, before })),
  );
  expect(outcomes.map((outcome) => outcome.reason?.code).sort()).toEqual(["conflict", undefined]);
  await expect(operations.removeSkill(systemActor, { projectId, name, before })).rejects.toThrow(/Someone else/);
  expect((await first()).text.trim()).toBe(edits[outcomes.findIndex(({ status }) => status === "fulfilled")]);
});
