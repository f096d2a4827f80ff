import { once } from "es-toolkit";
import { parseSkill, readSkills, type Skill } from "@/lib/optimizer/skills/skill";
import { db } from "@/lib/server/db";
import { installedPath } from "@/lib/server/home";

const builtInSkills = once(() => readSkills(installedPath("skills", "optimizer")));

/** `edited` takes the place of the built-in skill of its name. A `draft` waits for a person's approval. */
export type ListedSkill = Skill & { origin: "built-in" | "edited" | "added" | "draft" };

/** By name. */
export async function skillsOf(projectId: string): Promise<ListedSkill[]> {
  const skills = new Map<string, ListedSkill>(
    (await builtInSkills()).map((skill) => [skill.name, { ...skill, origin: "built-in" }]),
  );
  for (const { name, text, approved } of await db().skill.findMany({ where: { projectId } })) {
    skills.set(name, { ...parseSkill(text), origin: !approved ? "draft" : skills.has(name) ? "edited" : "added" });
  }
  return [...skills.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** What an agent may read. */
export const skillsInUse = async (projectId: string): Promise<Skill[]> =>
  (await skillsOf(projectId)).filter(({ origin }) => origin !== "draft");
