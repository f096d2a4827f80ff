import { once } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { parseSkill, readSkills, type Skill } from "@/lib/optimizer/skills/skill";
import { db, withLock } from "@/lib/server/db";
import { installedPath } from "@/lib/server/home";
import type { Transaction } from "./projects";

const builtInSkills = once(() => readSkills(installedPath("skills", "optimizer")));

/** `edited` takes the place of the built-in skill of its name. A `draft` waits for a person's approval. */
export type ListedSkill = Skill & { origin: "built-in" | "edited" | "added" | "draft" };

/** By name. */
export async function skillsOf(projectId: string, client: Transaction = db()): Promise<ListedSkill[]> {
  const skills = new Map<string, ListedSkill>(
    (await builtInSkills()).map((skill) => [skill.name, { ...skill, origin: "built-in" }]),
  );
  for (const { name, text, approved } of await client.skill.findMany({ where: { projectId } })) {
    skills.set(name, { ...parseSkill(text), origin: !approved ? "draft" : skills.has(name) ? "edited" : "added" });
  }
  return [...skills.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** What an agent may read. */
export const skillsInUse = async (projectId: string): Promise<Skill[]> =>
  (await skillsOf(projectId)).filter(({ origin }) => origin !== "draft");

/** Changes a project's skills, one person at a time. It fails if the skill called `name` no longer reads as `before`. */
export function changeSkills(
  { projectId, name, before }: { projectId: string; name?: string; before?: string },
  change: (skills: ListedSkill[], transaction: Transaction) => Promise<unknown>,
) {
  return withLock(`skills of ${projectId}`, async (transaction) => {
    const skills = await skillsOf(projectId, transaction);
    const current = skills.find((skill) => skill.name === name);
    if (current && before !== undefined && current.text !== before) {
      throw new DocTuneError("conflict", "Someone else has changed this skill meanwhile. Read their version first.");
    }
    await change(skills, transaction);
  });
}
